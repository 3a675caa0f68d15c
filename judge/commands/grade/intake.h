#pragma once

// From a download to submissions. Every file ends up in a submission or among the skipped.

#include <set>

#include "judge/commands/grade/download.h"

namespace judge {

// A submission, and its place in a class.
struct ClassSubmission : Submission {
  size_t hand_in = 0;
  size_t problem = 0;
  bool has_foreign_name = false;  // it is taken for this problem only because no other is being graded

  // Whether its name says neither that it is for this problem, nor that it is a new version of `earlier`.
  [[nodiscard]] bool is_named_unlike(const ClassSubmission& earlier) const;
};

struct Skipped {
  std::optional<size_t> hand_in;
  SubmittedFile file;  // its flaw is the reason, and names no other contestant
};

// How likely it is that a skipped file was meant as the solution to a problem.
enum class SolutionLikelihood {
  document,  // it is no program, and counts only if the contestant has no program at all
  possible,  // it counts only if the contestant has no program for this problem
  likely,    // it also casts doubt on the programs that they handed in earlier
};

struct Intake {
  std::vector<HandIn> hand_ins;
  std::vector<ClassSubmission> submissions;  // by hand-in, then problem
  std::vector<Skipped> skipped;
  // Hand-ins and problems with no submission, but with a skipped file that may be meant as one.
  std::map<std::pair<size_t, size_t>, SolutionLikelihood> unclear;
  Strings notices;  // on how the layout was read
  std::vector<std::unique_ptr<TemporaryFolder>> unpacked;

  // The indices of a hand-in's submissions, as a half-open range.
  [[nodiscard]] std::pair<size_t, size_t> submissions_of(size_t hand_in) const;
  [[nodiscard]] std::optional<SolutionLikelihood> likelihood_of_skipped_solution(size_t hand_in,
                                                                                 size_t problem) const;

  // Lists a submission's files as skipped. It is for the caller to remove it.
  void refuse(const ClassSubmission& submission, const std::string& reason);
};

bool is_same_work(const ClassSubmission& a, const ClassSubmission& b);

Intake build_intake(Download download, const ProblemNames& problems, const LanguageTable& languages);

}  // namespace judge
