#include "judge/core/evaluator/test_loop.h"

#include "judge/core/evaluator/test_run.h"

namespace judge {

TestLoop::TestLoop(const PreparedProblem& problem, Invocation solution, TestPolicy policy,
                   Callbacks callbacks)
    : problem_(problem),
      solution_(std::move(solution)),
      policy_(std::move(policy)),
      callbacks_(std::move(callbacks)),
      results_(std::move(policy_.earlier)),
      scorer_(problem),
      runner_({.run = [this](size_t position) { return run(position); },
               .plan = [this](size_t position) { return plan(position); },
               .decides = [this](size_t position) { return policy_.reruns && matters(position); },
               .take = [this](size_t position, TestResult result) { take(position, std::move(result)); },
               .time_limit = solution_.limits.cpu,
               .max_parallel = policy_.max_parallel}) {
  results_.resize(problem.tests.size());
  for (size_t test = 0; test < results_.size(); ++test) {
    results_[test].name = problem.tests[test].name;
    if (results_[test].verdict != Verdict::skipped) scorer_.record(test, results_[test]);
  }
}

bool TestLoop::matters(size_t position) const {
  if (callbacks_.stops_after || !policy_.stops_at.empty()) return !has_stopped_;
  return scorer_.matters(test_at(position));
}

RunDecision TestLoop::plan(size_t position) const {
  if (position == position_count()) return RunDecision::end;
  return policy_.all || matters(position) ? RunDecision::run : RunDecision::skip;
}

TestResult TestLoop::run(size_t position) const {
  if (callbacks_.progress && !policy_.activity.empty())
    callbacks_.progress(policy_.activity, position, position_count());
  const TestCase& test = problem_.tests[test_at(position)];
  try {
    return run_test(problem_, solution_, test.load(), test.answer.blob());
  } catch (const ShortageError&) {
    throw;
  } catch (const JudgeError& error) {
    return {.verdict = Verdict::judge_error, .message = error.what()};
  }
}

// Drops the evidence of all but the first few failures, because excerpts make up most of a stored judgement.
// More evidence is kept for examples, which the student is shown.
void TestLoop::trim_for_storing(const TestCase& test, TestResult& result) {
  constexpr size_t kMaxExamples = 10;
  constexpr size_t kMaxOthers = 3;
  result.remarks.clear();
  if (!result.evidence) return;
  size_t& with_evidence = test.is_example ? examples_with_evidence_ : others_with_evidence_;
  ++with_evidence;
  if (with_evidence > (test.is_example ? kMaxExamples : kMaxOthers)) result.evidence.reset();
}

void TestLoop::take(size_t position, TestResult result) {
  constexpr Size kMaxDiagnostics = mib(256);
  const size_t test = test_at(position);
  TestResult& kept = results_[test];
  // A test may have started before an earlier result showed that it does not matter. Its result is then
  // dropped, so that the judgement is the same on any number of cores.
  if (plan(position) == RunDecision::run) {
    result.name = kept.name;
    if (policy_.for_storing) trim_for_storing(problem_.tests[test], result);
    scorer_.record(test, result);
    has_stopped_ = policy_.stops_at.contains(result.verdict) ||
                   (callbacks_.stops_after && callbacks_.stops_after(result));
    kept = std::move(result);
  }
  if (callbacks_.on_test) callbacks_.on_test(kept);
  if (!kept.diagnostics) return;
  diagnostics_kept_.bytes += kept.diagnostics->size();
  if (diagnostics_kept_ > kMaxDiagnostics) kept.diagnostics.reset();
}

}  // namespace judge
