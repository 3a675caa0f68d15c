#include "judge/core/support/scheduler.h"

#include <atomic>
#include <future>

#include "judge/core/support/error.h"
#include "judge/core/support/interrupt.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

TEST(Scheduler, NoMoreRunsAtOnceThanThereAreCoresAndNothingBesideWhatIsAlone) {
  Scheduler cores(3);
  std::atomic<int> running = 0;
  std::atomic<int> calls = 0;
  const auto occupy = [&](int most) {
    EXPECT_LE(++running, most);
    std::this_thread::yield();
    EXPECT_LE(running--, most);
    ++calls;
  };
  Scheduler(8).for_each(200, [&](size_t caller) {
    caller % 4 == 0 ? cores.run_exclusively([&] { occupy(1); })
                    : cores.for_each(10, [&](size_t) { occupy(3); });
  });
  EXPECT_EQ(calls, 50 + 1500);
}

TEST(Scheduler, NormalWorkGoesAheadOfBackgroundWorkThatIsUnderWay) {
  Scheduler cores(1);
  std::promise<void> started;
  std::atomic<bool> overtaken = false;
  size_t steps = 0;
  const auto step = [&] {
    if (steps++ == 0) started.set_value();
    std::this_thread::sleep_for(1ms);
    return !overtaken && steps < 20'000;
  };
  const std::jthread earlier([&] {
    cores.run(Stage{step}, {.priority = Priority::background});
    EXPECT_TRUE(overtaken);
  });
  started.get_future().wait();
  cores.run_once([&] { overtaken = true; });
}

TEST(Scheduler, AnOwnerThatHasHeldAThreadLongWaitsForAllTheQuickStepsOfAnother) {
  Scheduler cores(1);
  std::string order;
  std::promise<void> done;
  const auto steps = [&](char name, size_t count, Duration first) {
    return single_stage({[&order, name, count, first]() mutable {
      std::this_thread::sleep_for(std::exchange(first, {}));
      order += name;
      return --count > 0;
    }});
  };
  cores.start({"sleeper"}, steps('s', 3, 1100ms), {}, [&](const std::exception_ptr&) { done.set_value(); });
  cores.start({"quick"}, steps('q', 4, {}), {}, [](const std::exception_ptr&) {});
  done.get_future().wait();
  EXPECT_EQ(order, "sqqqqss");
}

TEST(Scheduler, TheLengthyStepsOfOneOwnerLeaveAThreadForOthers) {
  std::atomic<int> started = 0;
  Scheduler cores(2);
  const auto compile = [&] {
    ++started;
    sleep_unless_interrupted(1h);
  };
  for (int count = 0; count < 3; ++count)
    cores.start({"hog"}, single_stage(Stage::once(compile, Stage::Kind::long_running)), {},
                [](const std::exception_ptr&) {});
  cores.run(Stage::once([] {}, Stage::Kind::long_running), {"other"});
  EXPECT_LE(started, 1);
}

TEST(Scheduler, AStepThatWaitsToRunAloneBehindALengthyOneHoldsNobodyUp) {
  std::atomic<bool> ran_alone = false;
  std::promise<void> started;
  Scheduler cores(2);
  const auto compile = [&] {
    started.set_value();
    sleep_unless_interrupted(1h);
  };
  cores.start({"hog"}, single_stage(Stage::once(compile, Stage::Kind::long_running)), {},
              [](const std::exception_ptr&) {});
  started.get_future().wait();
  cores.start({"near"}, single_stage(Stage::once([&] { ran_alone = true; }, Stage::Kind::exclusive)), {},
              [](const std::exception_ptr&) {});
  cores.run_once([] {}, {"quick"});
  EXPECT_FALSE(ran_alone);
}

TEST(Scheduler, EveryTaskEndsExactlyOnceWhenItIsCancelledOrTheSchedulerGoes) {
  std::atomic<size_t> ended = 0;
  {
    Scheduler cores(2);
    std::vector<std::stop_source> stops(300);
    for (size_t task = 0; task < stops.size(); ++task)
      cores.start({std::to_string(task % 7)}, single_stage({[] { return true; }, 2}), stops[task].get_token(),
                  [&](const std::exception_ptr& failure) { ended += failure ? 1 : 0; });
    for (size_t task = 0; task < stops.size(); task += 2) stops[task].request_stop();
  }
  EXPECT_EQ(ended, 300U);
}

TEST(Scheduler, AStoppedCallerLeavesTheQueueAndTheOthersGoOn) {
  Scheduler cores(1);
  std::promise<void> started;
  std::promise<void> release;
  auto other = std::async([&] {
    cores.run_once([&] {
      started.set_value();
      release.get_future().wait();
      throw_if_interrupted();
    });
  });
  started.get_future().wait();
  std::jthread([&](const std::stop_token& stop) {
    const StopScope scope(stop);
    EXPECT_THROW(cores.run_once([] { ADD_FAILURE() << "it ran"; }), Interrupted);
  }).request_stop();
  release.set_value();
  EXPECT_NO_THROW(other.get());
}

TEST(Scheduler, TheFirstFailureReachesItsCallerAlone) {
  Scheduler cores(2);
  const auto fail_from_3 = [](size_t index) {
    if (index >= 3) throw JudgeError(std::to_string(index));
  };
  EXPECT_EQ(error_of([&] { cores.for_each(100, fail_from_3); }), "3");
  EXPECT_EQ(error_of([&] { cores.run_once([&] { cores.for_each(3, fail_from_3); }); }), "no error");
}

}  // namespace
}  // namespace judge::test
