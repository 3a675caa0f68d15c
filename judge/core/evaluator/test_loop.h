#pragma once

#include <set>

#include "judge/core/evaluator/ordered_runner.h"
#include "judge/core/evaluator/scorer.h"

namespace judge {

// Called from any thread as work goes on. `total` is zero if there is nothing to count.
using Progress = std::function<void(std::string_view activity, size_t done, size_t total)>;

// Which tests a solution is run on, when the run stops, and what it keeps.
struct TestPolicy {
  // By their indices, in the order in which to run them. All, if unset.
  std::optional<std::vector<size_t>> tests;
  // The results of an earlier job with the same solution, if this one goes on from there.
  std::vector<TestResult> earlier;
  bool has_follow_up = false;  // another job will go on from this one

  // Tests that can change neither verdict nor score are skipped, unless one of these two says otherwise.
  bool all = false;
  std::set<Verdict> stops_at;  // every test is run, up to the first that gets one of these

  bool reruns = true;        // alone, of results near the time limit that decide something
  bool for_storing = false;  // only the first failures keep their evidence, and a quick build is not cached
  bool keeps_diagnostics =
      false;  // of each test in full: all for the events, and up to a total in the results
  size_t max_parallel = SIZE_MAX;  // the most cores at once
  std::string activity;            // to show as progress; none if empty
};

// Says whether the run ends after this result. With such a rule, no test is skipped before that.
using StopRule = std::function<bool(const TestResult&)>;

// Runs one built solution on the tests of a problem. The verdicts depend neither on the number of cores nor
// on other work. A fault of the problem's programs is the verdict JE, and a ShortageError is passed on.
class TestLoop {
 public:
  // Each is optional.
  struct Callbacks {
    // For each of the policy's tests in order, skipped ones too, as soon as its result is final.
    std::function<void(const TestResult&)> on_test;
    StopRule stops_after;
    Progress progress;
  };

  // The problem must outlive the loop.
  TestLoop(const PreparedProblem& problem, Invocation solution, TestPolicy policy, Callbacks callbacks);

  std::optional<Stage> next_stage() { return schedule_.next_stage(); }
  // After the last stage. There is a result for each of the problem's tests.
  std::vector<TestResult> take_results() { return std::move(results_); }

 private:
  [[nodiscard]] size_t turns() const { return policy_.tests ? policy_.tests->size() : results_.size(); }
  [[nodiscard]] size_t test_at(size_t turn) const { return policy_.tests ? (*policy_.tests)[turn] : turn; }
  [[nodiscard]] bool matters(size_t turn) const;
  [[nodiscard]] RunDecision plan(size_t turn) const;
  [[nodiscard]] TestResult run(size_t turn) const;
  void take(size_t turn, TestResult result);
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
  OrderedRunner<TestResult> schedule_;
};

}  // namespace judge
