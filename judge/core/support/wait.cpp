#include "judge/core/support/wait.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

namespace judge {

bool wait_for_descriptors(std::span<pollfd> descriptors, Duration timeout) {
  for (const Stopwatch watch;;) {
    const Duration left =
        std::clamp<Duration>(timeout - watch.elapsed(), {}, std::chrono::milliseconds(INT_MAX));
    const auto milliseconds = static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(left).count());
    const int ready =
        ::poll(descriptors.data(), descriptors.size(), timeout == kNoTimeout ? -1 : milliseconds);
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

bool is_readable(int descriptor, Duration timeout) {
  std::array<pollfd, 1> watched{{{descriptor, POLLIN, 0}}};
  return wait_for_descriptors(watched, timeout);
}

}  // namespace judge
