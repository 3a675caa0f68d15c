#include "judge/core/evaluator/ordered_runner.h"

#include <gtest/gtest.h>

namespace judge::test {
namespace {

using namespace std::chrono_literals;

// The result of one test under a limit of a second, whose runs go like this.
TestResult after_runs(std::vector<TestResult> runs, bool decides = true) {
  Scheduler cores(2);
  TestResult taken;
  size_t made = 0;
  OrderedRunner<TestResult>({[&](size_t) { return runs.at(made++); },
                             [](size_t number) { return number == 0 ? RunDecision::run : RunDecision::end; },
                             [&](size_t) { return decides; },
                             [&](size_t, TestResult result) { taken = std::move(result); }, 1s})
      .run_on(cores);
  EXPECT_EQ(made, runs.size());
  EXPECT_EQ(taken.rerun, made == 2);
  return taken;
}

TEST(Schedule, ARunNearTheLimitIsMadeAgainAndOnlyAFasterValidOneReplacesIt) {
  const auto run = [](Verdict verdict, Duration cpu) {
    return TestResult{.verdict = verdict, .usage = {.cpu = cpu}};
  };
  const TestResult slow = run(Verdict::time_limit, 1010ms);
  const TestResult close = run(Verdict::accepted, 950ms);
  EXPECT_EQ(after_runs({run(Verdict::accepted, 800ms)}).verdict, Verdict::accepted);
  EXPECT_EQ(after_runs({slow}, false).verdict, Verdict::time_limit);
  EXPECT_EQ(after_runs({slow, close}).verdict, Verdict::accepted);
  EXPECT_EQ(after_runs({close, slow}).verdict, Verdict::accepted);
  EXPECT_EQ(after_runs({close, run(Verdict::judge_error, 0ms)}).verdict, Verdict::accepted);
}

}  // namespace
}  // namespace judge::test
