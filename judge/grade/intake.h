#pragma once

// From a download to submissions. Every file ends up in a submission or among the skipped.

#include <set>

#include "judge/grade/download.h"

namespace judge {

struct Submission {
  size_t hand_in = 0;
  size_t problem = 0;
  const Language* language = nullptr;
  std::vector<SubmittedFile> files;  // the one to start comes first

  // Its files as text, by their names. One that can no longer be read is left out.
  [[nodiscard]] FileSet texts() const;
};

struct Skipped {
  std::optional<size_t> hand_in;
  SubmittedFile file;  // its flaw is the reason, and names no other contestant
};

struct Intake {
  std::vector<HandIn> hand_ins;
  std::vector<Submission> submissions;  // by hand-in, then problem
  std::vector<Skipped> skipped;
  // Hand-ins and problems with no submission, but with a skipped file that may be meant as one.
  std::set<std::pair<size_t, size_t>> unclear;
  Words notices;  // on how the layout was read
  std::vector<std::unique_ptr<TemporaryFolder>> unpacked;

  // Lists a submission's files as skipped. It is for the caller to remove it.
  void refuse(const Submission& submission, const std::string& reason);
};

Intake take_in(Download download, const ProblemNames& problems, const LanguageTable& languages);

}  // namespace judge
