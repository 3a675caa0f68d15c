#pragma once

// Waits for file descriptors. These waits ignore stop requests; use wait_unless_interrupted() for a wait that
// can be cancelled.

#include <poll.h>
#include <span>

#include "judge/core/support/units.h"

namespace judge {

constexpr Duration kNoTimeout = Duration::max();

// Waits until a descriptor is ready or the timeout has passed, fills in each `revents`, and returns whether
// any is ready. A negative descriptor is ignored, and a signal does not end the wait.
bool wait_for_descriptors(std::span<pollfd> descriptors, Duration timeout);

// Waits like wait_for_descriptors(), but also returns as soon as a signal handler has run.
void wait_for_descriptors_or_signal(std::span<pollfd> descriptors, Duration timeout);

// Returns whether the descriptor can be read without blocking, now or within the timeout.
bool is_readable(int descriptor, Duration timeout = {});

}  // namespace judge
