#pragma once

// Sorts the files of each hand-in into submissions, at most one for each problem. Every file ends up either
// in a submission or in the list of skipped files, with a reason.

#include <set>

#include "judge/commands/grade/download.h"

namespace judge {

// A submission, with the indices of the hand-in that it came from and of the problem that it is for.
struct ClassSubmission : Submission {
  size_t hand_in = 0;
  size_t problem = 0;
  // Whether the main file's name has no connection with the problem, so that the file was chosen only because
  // a single problem is being graded.
  bool has_unrelated_name = false;

  // Returns whether the main file's name suggests neither this problem nor a new version of the submission
  // `earlier`.
  [[nodiscard]] bool is_named_unlike(const ClassSubmission& earlier) const;
};

// A file of a download that is not graded.
struct Skipped {
  // The index of the hand-in that has the file. It is not set if the file belongs to no student.
  std::optional<size_t> hand_in;
  // The file, whose `skip_reason` says why it is not graded. Students see that reason, so it never names
  // another student.
  SubmittedFile file;
};

// How likely it is that a skipped file was meant as the solution to a problem. This decides whether the
// gradebook says "unclear" for that problem.
enum class SolutionLikelihood {
  // The file is a report, a picture or the like. The grade is unclear only if the student has no program at
  // all.
  document,
  // The file could be a solution. The grade is unclear only if the student has no program for this problem.
  possible,
  // The file is probably a solution. The grade is unclear even if the student handed in a program earlier.
  likely,
};

// The hand-ins of a class, with their files sorted into submissions and skipped files.
struct Intake {
  std::vector<HandIn> hand_ins;
  // The submissions, sorted by hand-in and then by problem.
  std::vector<ClassSubmission> submissions;
  std::vector<Skipped> skipped;
  // Each pair of a hand-in and a problem that has no submission, but has a skipped file that may be meant as
  // the solution.
  std::map<std::pair<size_t, size_t>, SolutionLikelihood> unclear;
  // Messages for the teacher about how the layout of the download was understood.
  Strings notices;
  // The temporary folders that hold unpacked files. They must exist for as long as the files are used.
  std::vector<std::unique_ptr<TemporaryFolder>> unpacked;

  // Returns the indices of a hand-in's submissions, as a half-open range.
  [[nodiscard]] std::pair<size_t, size_t> submissions_of(size_t hand_in) const;
  // Returns the entry in `unclear` for a hand-in and a problem, or nothing if there is no entry.
  [[nodiscard]] std::optional<SolutionLikelihood> likelihood_of_skipped_solution(size_t hand_in,
                                                                                 size_t problem) const;

  // Lists a submission's files as skipped, and marks its problem as unclear for that hand-in. The caller must
  // remove the submission from `submissions`.
  void reject(const ClassSubmission& submission, const std::string& reason);
};

// Returns whether two submissions have files with the same contents, whatever the files are called.
bool is_same_work(const ClassSubmission& a, const ClassSubmission& b);

// Chooses the submission for each hand-in and problem, and lists all other files as skipped.
Intake build_intake(Download download, const ProblemNames& problems, const LanguageTable& languages);

}  // namespace judge
