#include "judge/support/thread_pool.h"

#include <atomic>
#include <future>

#include "judge/support/error.h"
#include "judge/support/interrupt.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

TEST(ThreadPool, NoMoreRunsAtOnceThanThereAreCoresAndNothingBesideWhatIsAlone) {
  ThreadPool cores(3);
  std::atomic<int> running = 0;
  std::atomic<int> calls = 0;
  const auto occupy = [&](int most) {
    EXPECT_LE(++running, most);
    std::this_thread::yield();
    EXPECT_LE(running--, most);
    ++calls;
  };
  ThreadPool(8).for_each(200, [&](size_t caller) {
    caller % 4 == 0 ? cores.alone([&] { occupy(1); }) : cores.for_each(10, [&](size_t) { occupy(3); });
  });
  EXPECT_EQ(calls, 50 + 1500);
}

TEST(ThreadPool, UrgentWorkGoesAheadOfWhatIsUnderWay) {
  ThreadPool cores(1);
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

TEST(ThreadPool, AStoppedCallerLeavesTheQueueAndTheOthersGoOn) {
  ThreadPool cores(1);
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

TEST(ThreadPool, TheFirstFailureReachesItsCallerAlone) {
  ThreadPool cores(2);
  const auto fail_from_3 = [](size_t index) {
    if (index >= 3) throw JudgeError(std::to_string(index));
  };
  EXPECT_EQ(error_of([&] { cores.for_each(100, fail_from_3); }), "3");
  EXPECT_EQ(error_of([&] { cores.once([&] { cores.for_each(3, fail_from_3); }); }), "no error");
}

}  // namespace
}  // namespace judge::test
