#pragma once

#include <chrono>

namespace judge::queue {

using Milliseconds = std::chrono::milliseconds;

constexpr Milliseconds kForever = std::chrono::years(100);

struct DispatchOptions {
  Milliseconds wait = std::chrono::minutes(1);             // for a worker or the server, before giving up
  Milliseconds worker_timeout = std::chrono::seconds(10);  // of silence, before a job goes to another worker
};

}  // namespace judge::queue
