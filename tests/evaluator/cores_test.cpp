#include "judge/evaluator/cores.h"

#include <atomic>
#include <future>

#include "judge/evaluator/schedule.h"
#include "judge/support/interrupt.h"
#include "judge/support/parallel.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

TEST(Cores, NoMoreRunsAtOnceThanThereAreCoresAndNothingBesideWhatIsAlone) {
  Cores cores(3);
  std::atomic<int> running = 0;
  std::atomic<int> calls = 0;
  const auto occupy = [&](int most) {
    EXPECT_LE(++running, most);
    std::this_thread::yield();
    EXPECT_LE(running--, most);
    ++calls;
  };
  parallel_for(8, 200, [&](size_t caller) {
    caller % 4 == 0 ? cores.alone([&] { occupy(1); }) : cores.for_each(10, [&](size_t) { occupy(3); });
  });
  EXPECT_EQ(calls, 50 + 1500);
}

TEST(Cores, UrgentWorkGoesAheadOfWhatIsUnderWay) {
  Cores cores(1);
  std::promise<void> started;
  std::atomic<bool> overtaken = false;
  size_t steps = 0;
  const std::jthread earlier([&] {
    cores.repeat(1, [&] {
      if (steps++ == 0) started.set_value();
      std::this_thread::sleep_for(1ms);
      return !overtaken && steps < 20'000;
    });
    EXPECT_TRUE(overtaken);
  });
  started.get_future().wait();
  cores.once([&] { overtaken = true; }, Priority::urgent);
}

TEST(Cores, AStoppedCallerLeavesTheQueueAndTheOthersGoOn) {
  Cores cores(1);
  std::promise<void> started;
  std::promise<void> release;
  auto other = std::async([&] {
    cores.once([&] {
      started.set_value();
      release.get_future().wait();
      throw_if_interrupted();
    });
  });
  started.get_future().wait();
  std::jthread([&](const std::stop_token& stop) {
    const StopScope scope(stop);
    EXPECT_THROW(cores.once([] { ADD_FAILURE() << "it ran"; }), Interrupted);
  }).request_stop();
  release.set_value();
  EXPECT_NO_THROW(other.get());
}

TEST(Cores, TheFirstFailureReachesItsCallerAlone) {
  Cores cores(2);
  const auto fail_from_3 = [](size_t index) {
    if (index >= 3) throw JudgeError(std::to_string(index));
  };
  EXPECT_EQ(error_of([&] { cores.for_each(100, fail_from_3); }), "3");
  EXPECT_EQ(error_of([&] { cores.once([&] { cores.for_each(3, fail_from_3); }); }), "no error");
}

// The result of one test under a limit of a second, whose runs go like this.
TestResult after_runs(std::vector<TestResult> runs, bool decides = true) {
  Cores cores(2);
  TestResult taken;
  size_t made = 0;
  Schedule<TestResult>{[&](size_t) { return runs.at(made++); },
                       [](size_t number) { return number == 0 ? Turn::run : Turn::end; },
                       [&](size_t) { return decides; },
                       [&](size_t, TestResult result) { taken = std::move(result); }, 1s}
      .carry_out(cores);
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
