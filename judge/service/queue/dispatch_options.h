#pragma once

#include <chrono>

namespace judge::queue {

using Milliseconds = std::chrono::milliseconds;

constexpr Milliseconds kForever = std::chrono::years(100);

// The timeouts of a service that judges on a queue.
struct DispatchOptions {
  // How long jobs wait for a suitable worker, or for the server, before they fail.
  Milliseconds wait = std::chrono::minutes(1);
  // How long a worker may be silent before its job goes to another worker.
  Milliseconds worker_timeout = std::chrono::seconds(10);
};

}  // namespace judge::queue
