#pragma once

#include "judge/grade/intake.h"
#include "judge/grade/store.h"
#include "judge/grade/task.h"
#include "judge/prepare/prepare.h"
#include "judge/prepare/problem_sources.h"

namespace judge {

// A problem that a class is graded on. Safe for several threads.
class Assignment {
 public:
  // Prepares it, with the seed and the derived time limit that the store keeps. Throws UserError.
  Assignment(Evaluator& evaluator, const Problem& given, const PrepareOptions& options, Store& store);

  [[nodiscard]] const PreparedProblem& prepared() const { return prepared_; }
  [[nodiscard]] const Problem& problem() const { return *prepared_.source; }
  [[nodiscard]] const ProblemLimits& limits() const { return prepared_.limits; }
  [[nodiscard]] const std::vector<TestCase>& tests() const { return prepared_.tests; }
  [[nodiscard]] double max_score() const { return max_score_; }
  // Of the stored results, one for each test.
  [[nodiscard]] const Words& keys() const { return keys_; }

  // A hash of all that a worker is sent.
  [[nodiscard]] const std::string& version() const { return version_; }

  // A task with no tests yet. The compiler gets the submission's own files and no others. Throws UserError.
  [[nodiscard]] JudgeTask read(const Submission& submission) const;

  // A stored judgement with the problem's tests in their order, and its score. Empty if it lacks some of
  // them.
  [[nodiscard]] std::optional<Judgement> summarized(Judgement stored) const;

 private:
  Sources sources_of(const std::vector<SubmittedFile>& files, const Language& language,
                     FileSet& listing) const;

  const Workspace& workspace_;
  PreparedProblem prepared_;
  ProblemSources reader_;
  double max_score_;
  Words keys_;
  std::string version_;
};

}  // namespace judge
