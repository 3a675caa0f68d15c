#pragma once

#include "judge/core/prepare/prepare.h"
#include "judge/service/fingerprint/fingerprint.h"
#include "judge/service/job.h"
#include "judge/service/store/store.h"

namespace judge {

// A snapshot of a problem that a class or a contest is judged on. Once it is made, it reads nothing from the
// problem's folder. It is cheap to copy, and safe for several threads. The evaluator and the store must
// outlive it.
class Assignment {
 public:
  // Prepares the problem, with the seed, the generation and the derived time limit that the store keeps.
  // Throws UserError.
  Assignment(Evaluator& evaluator, const Problem& given, const PrepareOptions& options, Store& store);

  [[nodiscard]] const PreparedProblem& prepared() const { return *prepared_; }
  [[nodiscard]] const Problem& problem() const { return *prepared_->source; }
  [[nodiscard]] const ProblemLimits& limits() const { return prepared_->limits; }
  [[nodiscard]] const std::vector<TestCase>& tests() const { return prepared_->tests; }
  [[nodiscard]] double max_score() const { return max_score_; }
  [[nodiscard]] const Fingerprint& fingerprint() const { return *fingerprint_; }

  // The compiler gets the submission's own files, those that the problem adds, and no others. Throws
  // UserError if the problem does not take the submission.
  [[nodiscard]] Solution read(const Submission& submission) const;
  // A job that runs the submission on all tests, for the store.
  [[nodiscard]] Job job_for(Submission submission) const;
  // The judgement of such a job, with the key and the worker of each test.
  [[nodiscard]] Judgement with_keys(Judgement fresh) const;
  // A stored judgement with the problem's tests in their order, and its score. Empty if it lacks some of
  // them.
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
