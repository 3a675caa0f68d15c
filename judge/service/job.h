#pragma once

#include "judge/core/evaluator/test_loop.h"

namespace judge {

// A program that is ready to be compiled.
struct Solution {
  std::string name;
  Sources sources;
  // Set if the solution has been compiled on this machine already.
  std::optional<Build> build;
  // A job copies these two into its judgement, for the store.
  std::string key;
  FileSet listing;
};

// An input that has no answer.
struct CustomInput {
  std::string name;
  std::string text;
  std::string arguments;  // the same input for a driver, if the solution is a class
  TestSettings settings;
  // Files to put in the solution's working folder.
  FileSet files;
};

// Runs on such inputs. They follow the problem's tests, and become the judgement's `unjudged`.
struct CustomRuns {
  std::vector<CustomInput> inputs;
  size_t repeats = 1;  // runs of each input; with more than one, the first failure ends the runs
  // If set, these limits replace the problem's.
  std::optional<Limits> limits;
  bool merges_streams = false;        // standard error goes into the output
  size_t max_kept_output = SIZE_MAX;  // in bytes
};

// One solution to be judged on one problem. Every command that judges does so by giving jobs to a Service.
struct Job {
  std::shared_ptr<const PreparedProblem> problem;
  // Called when the job's turn comes, on one of the service's threads, so that a waiting job takes up little
  // memory. It may be called more than once. What it throws becomes the job's result.
  std::function<Solution()> solution;
  TestPolicy policy;
  CustomRuns custom_runs;
  Requester requester;
  // Tells the job from the same work for someone else. No two open jobs on a queue may have the same name and
  // the same work.
  std::string name;
  // Someone is waiting for the answer, so the job fails after a few seconds if no machine can run it.
  bool fails_without_worker = false;
};

// For Policy::stops_at.
inline const std::set<Verdict> kFailedTestVerdicts{Verdict::wrong_answer,  Verdict::time_limit,
                                                   Verdict::memory_limit,  Verdict::output_limit,
                                                   Verdict::runtime_error, Verdict::judge_error};

// A problem with no tests, for a job that has only own runs.
std::shared_ptr<const PreparedProblem> empty_problem();

// A pointer for a job whose caller keeps the problem alive until the job has ended.
inline std::shared_ptr<const PreparedProblem> borrowed(const PreparedProblem& problem) {
  return {std::shared_ptr<void>(), &problem};
}

// Checks an input that the user wrote, and converts it for a solution that is a class. The input need not
// keep to the problem's constraints unless a method is to be called with it. Throws UserError.
CustomInput custom_input(const Problem& problem, const PlannedTest& input, bool for_class);

// Works out the verdict, the message and the score from the runs of a solution that has compiled. An own run
// that ends well is `skipped`.
void finalize_judgement(const PreparedProblem& problem, Judgement& judgement);

}  // namespace judge
