#pragma once

#include <set>

#include "judge/core/evaluator/ordered_runner.h"
#include "judge/core/evaluator/scorer.h"

namespace judge {

// A callback that reports how far some work has come. It may be called from any thread. `total` is zero if
// the work cannot be counted.
using Progress = std::function<void(std::string_view activity, size_t done, size_t total)>;

// Which tests a solution is run on, when the run stops, and what is kept of the results.
struct TestPolicy {
  // The indices of the tests to run, in the order in which to run them. If this is unset, all tests are run.
  std::optional<std::vector<size_t>> tests;
  // The results of an earlier job with the same solution, if this job continues that job.
  std::vector<TestResult> earlier;
  // Whether another job will continue from the results of this job.
  bool has_follow_up = false;

  // Whether to run every test. By default, tests that can change neither the verdict nor the score are
  // skipped.
  bool all = false;
  // If this set is not empty, every test is run until one gets a verdict in the set.
  std::set<Verdict> stops_at;

  // Whether a result near the time limit that affects the outcome is run again with the other cores idle.
  bool reruns = true;
  // Whether the judgement goes into the result store. Only the first few failures then keep their evidence,
  // and a build that was quick is not cached.
  bool for_storing = false;
  // Whether to keep each test's whole standard error. The events always get it, and the final results keep it
  // up to a total size.
  bool keeps_diagnostics = false;
  // The maximum number of tests that run at once.
  size_t max_parallel = SIZE_MAX;
  // The label to show with the progress. If it is empty, no progress is reported.
  std::string activity;
};

// A callback that returns whether to stop running tests after this result. If a loop has a StopRule, no test
// is skipped until the rule returns true.
using StopRule = std::function<bool(const TestResult&)>;

// Runs one built solution on the tests of a problem. The verdicts depend neither on the number of cores nor
// on other work. A failure of one of the problem's programs becomes the verdict JE, but a ShortageError
// propagates.
class TestLoop {
 public:
  // The callbacks of a loop, each of which may be empty.
  struct Callbacks {
    // Called in order for each test in the policy, including skipped tests, as soon as the test's result is
    // final.
    std::function<void(const TestResult&)> on_test;
    StopRule stops_after;
    Progress progress;
  };

  // The problem must outlive the loop.
  TestLoop(const PreparedProblem& problem, Invocation solution, TestPolicy policy, Callbacks callbacks);

  std::optional<Stage> next_stage() { return runner_.next_stage(); }
  // Returns a result for each of the problem's tests. Call it after the last stage.
  std::vector<TestResult> take_results() { return std::move(results_); }

 private:
  // A position is a place in the order in which the tests are run. test_at() maps it to the index of a test.
  [[nodiscard]] size_t position_count() const {
    return policy_.tests ? policy_.tests->size() : results_.size();
  }
  [[nodiscard]] size_t test_at(size_t position) const {
    return policy_.tests ? (*policy_.tests)[position] : position;
  }
  [[nodiscard]] bool matters(size_t position) const;
  [[nodiscard]] RunDecision plan(size_t position) const;
  [[nodiscard]] TestResult run(size_t position) const;
  void take(size_t position, TestResult result);
  void trim_for_storing(const TestCase& test, TestResult& result);

  const PreparedProblem& problem_;
  Invocation solution_;
  TestPolicy policy_;
  Callbacks callbacks_;
  std::vector<TestResult> results_;
  Scorer scorer_;
  bool has_stopped_ = false;
  size_t examples_with_evidence_ = 0;
  size_t others_with_evidence_ = 0;
  Size diagnostics_kept_;
  OrderedRunner<TestResult> runner_;
};

}  // namespace judge
