#pragma once

// Waiting for file descriptors. A wait that a stop request has to end uses wait_unless_interrupted() instead.

#include <poll.h>
#include <span>

#include "judge/core/support/units.h"

namespace judge {

constexpr Duration kNoTimeout = Duration::max();

// Waits until a descriptor is ready or the timeout has passed, fills in each `revents`, and returns whether
// any is ready. A negative descriptor is ignored, and a signal does not end the wait.
bool wait_for_descriptors(std::span<pollfd> descriptors, Duration timeout);

// Whether a read would not block, now or within the timeout.
bool is_readable(int descriptor, Duration timeout = {});

}  // namespace judge
