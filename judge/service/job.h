#pragma once

#include "judge/core/evaluator/test_loop.h"

namespace judge {

// A solution that has been read and is ready to be compiled.
struct Solution {
  std::string name;
  Sources sources;
  // The build, if the solution has been compiled on this machine already.
  std::optional<Build> build;
  // The fingerprint of the sources. A job copies it into its judgement, for the result store.
  std::string key;
  // The text of the solution's files for display, which a job also copies into its judgement.
  FileSet listing;
};

// An input that the user supplied, which has no expected answer.
struct CustomInput {
  std::string name;
  std::string text;
  // The input encoded for the driver, if the solution is a class.
  std::string arguments;
  TestSettings settings;
  // Files to put in the solution's working folder.
  FileSet files;
};

// The runs of a solution on custom inputs. They come after the problem's tests, and their results go into
// Judgement::unjudged.
struct CustomRuns {
  std::vector<CustomInput> inputs;
  // How many times each input is run. If it is more than one, the first failure ends the runs.
  size_t repeats = 1;
  // If set, these limits replace the problem's.
  std::optional<Limits> limits;
  // Whether standard error is merged into the output.
  bool merges_streams = false;
  // The maximum number of bytes of each run's output to keep.
  size_t max_kept_output = SIZE_MAX;
};

// One solution to be judged on one problem. Every command that judges does so by giving jobs to a Service.
struct Job {
  std::shared_ptr<const PreparedProblem> problem;
  // Reads the solution. It is called on one of the service's threads when the job's turn comes, so that a
  // waiting job takes up little memory. It may be called more than once. An exception from it becomes the
  // job's result.
  std::function<Solution()> solution;
  TestPolicy policy;
  CustomRuns custom_runs;
  Requester requester;
  // The name distinguishes this job from identical work for someone else. No two open jobs on a queue may
  // have both the same name and the same work.
  std::string name;
  // Whether the job fails after a few seconds if no worker can run it. Set it when a person is waiting for
  // the result.
  bool fails_without_worker = false;
};

// The verdicts of a failed test. Use them as TestPolicy::stops_at to stop at the first failure.
inline const std::set<Verdict> kFailedTestVerdicts{Verdict::wrong_answer,  Verdict::time_limit,
                                                   Verdict::memory_limit,  Verdict::output_limit,
                                                   Verdict::runtime_error, Verdict::judge_error};

// Returns a problem with no tests, for a job that has only custom runs.
std::shared_ptr<const PreparedProblem> empty_problem();

// Returns a non-owning pointer for Job::problem. The caller has to keep the problem alive until the job has
// ended.
inline std::shared_ptr<const PreparedProblem> borrowed(const PreparedProblem& problem) {
  return {std::shared_ptr<void>(), &problem};
}

// Reads an input that the user wrote. If `for_class` is set, the input is checked against the problem's
// constraints and encoded for the driver; a whole program may be given any input. Throws UserError.
CustomInput custom_input(const Problem& problem, const PlannedTest& input, bool for_class);

// Computes the verdict, the message and the score of a judgement from its runs. A custom run that ends
// normally gets the verdict `skipped`.
void finalize_judgement(const PreparedProblem& problem, Judgement& judgement);

}  // namespace judge
