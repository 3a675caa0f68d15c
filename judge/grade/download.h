#pragma once

// Whose each file of a download is. Which problem it is for is left to intake.h.

#include "judge/grade/lms_names.h"
#include "judge/grade/moment.h"
#include "judge/grade/problem_names.h"
#include "judge/sandbox/workspace.h"

namespace judge {

constexpr size_t kMostDownloadFiles = 250'000;
constexpr Size kLargestInnerZip = mib(64);  // unpacked

struct SubmittedFile {
  fs::path path;
  fs::path name;             // from the contestant's own folder, without what Canvas or Moodle put before it
  std::string shown;         // from the top of the download
  std::string flaw;          // why it cannot be read, if that is known
  bool is_optional = false;  // left out, if the program does not compile with it
  bool is_litter = false;    // so that it says nothing about what the contestant meant to hand in
  uint64_t size = 0;
  std::string hash;  // of its contents, if the store keeps those
};

// What one student, or one group, has in one download.
struct HandIn {
  std::string name;     // unique in its download, and valid UTF-8
  std::string student;  // the same, without what tells namesakes apart
  Lms lms = Lms::none;
  std::string id;  // from Canvas, Moodle or Gradescope; in Moodle it may be a group's
  bool late = false;
  uint64_t serial = 0;         // of Canvas's latest upload in it, or of Gradescope's submission
  std::optional<Moment> time;  // as a roster or Gradescope has it
  std::vector<SubmittedFile> files;

  // Hashes, by which the store knows it and its download.
  std::string key;
  std::string download;

  // Of one that is made from the result in a store of version 1. It has no key if that was not graded.
  std::string problem;
  std::string language;
  std::string sources_key;
  std::string judgement;  // of a submission to a server: the id of the one that counts

  std::string email;  // from Gradescope
};

struct Download {
  std::vector<HandIn> hand_ins;       // by name
  std::vector<SubmittedFile> strays;  // that are nobody's; each has a flaw
  Words notices;
  std::vector<std::unique_ptr<TemporaryFolder>> unpacked;
};

// Reads a folder or zip. Links are never followed, and neither `results` nor a problem's files are taken.
// A lone folder or a loose file is someone's own if `is_known` says so, and with `is_one_hand_in` all of it
// is one contestant's. Throws UserError.
Download read_download(const fs::path& source, const fs::path& results, const ProblemNames& problems,
                       const LanguageTable& languages, const Workspace& workspace,
                       const IsContestant& is_known = {}, bool is_one_hand_in = false);

// For these names and ids, names that all differ. Namesakes are told apart by their ids.
Words distinct_names(const std::vector<std::pair<std::string, std::string>>& people);

// The order of a gradebook.
bool comes_before(const std::string& a, const std::string& b);

}  // namespace judge
