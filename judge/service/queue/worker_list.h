#pragma once

#include <map>

#include "judge/core/toolchain/precompiled.h"
#include "judge/service/queue/connection.h"
#include "judge/service/queue/protocol.h"

namespace judge::queue {

// Tracks which workers are connected, by asking all workers for their status once a second.
class WorkerList {
 public:
  // Waits briefly for the first answers. Throws QueueError.
  WorkerList(const Connection& connection, Notify notify);

  // Reads the answers that have arrived, and asks again if a second has passed. Throws QueueError.
  void update();

  // Returns the workers of this release that have answered in the last few seconds.
  [[nodiscard]] std::vector<WorkerStatus> present() const;

 private:
  using Clock = std::chrono::steady_clock;

  void listen(Milliseconds timeout);

  Subscription inbox_;
  Notify notify_;
  Clock::time_point last_asked_;
  // Each worker's latest status and the time when it arrived, by WorkerStatus::instance.
  std::map<std::string, std::pair<WorkerStatus, Clock::time_point>> last_heard_;
};

}  // namespace judge::queue
