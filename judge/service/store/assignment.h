#pragma once

#include "judge/core/prepare/prepare.h"
#include "judge/service/fingerprint/fingerprint.h"
#include "judge/service/job.h"
#include "judge/service/store/store.h"

namespace judge {

// A snapshot of a problem that a class or a contest is judged on. After construction it reads nothing from
// the problem's folder. It is cheap to copy and thread-safe. The evaluator and the store must outlive it.
class Assignment {
 public:
  // Prepares the problem, with the seed, the generation and the derived time limit that the store keeps.
  // Throws UserError.
  Assignment(Evaluator& evaluator, const Problem& loaded, const PrepareOptions& options, Store& store);

  [[nodiscard]] const PreparedProblem& prepared() const { return *prepared_; }
  [[nodiscard]] const Problem& problem() const { return *prepared_->source; }
  [[nodiscard]] const ProblemLimits& limits() const { return prepared_->limits; }
  [[nodiscard]] const std::vector<TestCase>& tests() const { return prepared_->tests; }
  [[nodiscard]] double max_score() const { return max_score_; }
  [[nodiscard]] const Fingerprint& fingerprint() const { return *fingerprint_; }

  // Reads a submission's sources. The compiler gets the submission's files and the files that the problem
  // adds, and no others. Throws UserError if the problem does not accept the submission.
  [[nodiscard]] Solution read(const Submission& submission) const;
  // Returns a job that runs the submission on all tests, for the result store.
  [[nodiscard]] Job job_for(Submission submission) const;
  // Takes the judgement of a job from job_for(), and adds the key and the worker to each test's result.
  [[nodiscard]] Judgement with_keys(Judgement judgement) const;
  // Arranges the results of a stored judgement in the order of the problem's current tests, and computes its
  // verdict and score. Returns nothing if the judgement lacks a result for some test.
  [[nodiscard]] std::optional<Judgement> summarized(Judgement stored) const;

 private:
  Sources sources_of(const std::vector<SubmittedFile>& files, const Language& language,
                     FileSet& listing) const;

  const Workspace& workspace_;
  Store& store_;
  std::shared_ptr<const PreparedProblem> prepared_;
  std::shared_ptr<const ProblemSources> reader_;
  std::shared_ptr<const Fingerprint> fingerprint_;
  double max_score_;
};

}  // namespace judge
