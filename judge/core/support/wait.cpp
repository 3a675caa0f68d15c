#include "judge/core/support/wait.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

namespace judge {
namespace {

int poll_once(std::span<pollfd> descriptors, Duration timeout) {
  const Duration bounded = std::clamp<Duration>(timeout, {}, std::chrono::milliseconds(INT_MAX));
  const auto milliseconds = static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(bounded).count());
  return ::poll(descriptors.data(), descriptors.size(), timeout == kNoTimeout ? -1 : milliseconds);
}

}  // namespace

bool wait_for_descriptors(std::span<pollfd> descriptors, Duration timeout) {
  const Stopwatch watch;
  while (true) {
    const int ready = poll_once(descriptors, timeout == kNoTimeout ? timeout : timeout - watch.elapsed());
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

void wait_for_descriptors_or_signal(std::span<pollfd> descriptors, Duration timeout) {
  poll_once(descriptors, timeout);
}

bool is_readable(int descriptor, Duration timeout) {
  std::array<pollfd, 1> watched{{{descriptor, POLLIN, 0}}};
  return wait_for_descriptors(watched, timeout);
}

}  // namespace judge
