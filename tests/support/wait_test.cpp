#include "judge/core/support/wait.h"

#include <gtest/gtest.h>
#include <pthread.h>

#include <array>
#include <csignal>
#include <functional>
#include <thread>

#include "judge/core/support/fd.h"

namespace judge {
namespace {

// Calls `wait` on an empty pipe while another thread sends it signals. After `signals` of them, that thread
// writes to the pipe. Returns whether the pipe was readable when the wait ended.
bool waits_for_the_pipe(int signals, const std::function<void(std::span<pollfd>)>& wait) {
  const auto old_handler = std::signal(SIGUSR1, [](int) {});
  const Pipe pipe;
  std::array<pollfd, 1> watched{{{pipe.reader.get(), POLLIN, 0}}};
  {
    const std::jthread sender([&, waiter = ::pthread_self()](const std::stop_token& stop) {
      for (int sent = 0; sent < signals && !stop.stop_requested(); ++sent) {
        ::pthread_kill(waiter, SIGUSR1);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
      EXPECT_TRUE(write_all(pipe.writer.get(), "x"));
    });
    wait(watched);
  }
  std::signal(SIGUSR1, old_handler);
  return watched[0].revents != 0;
}

TEST(Wait, GoesOnAfterASignalUnlessItIsAskedNotTo) {
  EXPECT_TRUE(waits_for_the_pipe(20, [](auto watched) { wait_for_descriptors(watched, kNoTimeout); }));
  EXPECT_FALSE(
      waits_for_the_pipe(10'000, [](auto watched) { wait_for_descriptors_or_signal(watched, kNoTimeout); }));
}

}  // namespace
}  // namespace judge
