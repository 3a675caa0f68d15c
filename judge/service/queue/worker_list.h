#pragma once

#include <map>

#include "judge/core/toolchain/precompiled.h"
#include "judge/service/queue/connection.h"
#include "judge/service/queue/protocol.h"

namespace judge::queue {

// The workers that are there, as far as they have answered of late.
class WorkerList {
 public:
  // Waits a moment for the first answers. Throws QueueError.
  WorkerList(const Connection& connection, Notify notify);

  // Takes the answers that have come, and asks again if it is time to. Throws QueueError.
  void update();

  [[nodiscard]] std::vector<WorkerStatus> present() const;

 private:
  using Clock = std::chrono::steady_clock;

  void listen(Milliseconds timeout);

  Subscription inbox_;
  Notify notify_;
  Clock::time_point asked_;
  std::map<std::string, std::pair<WorkerStatus, Clock::time_point>> heard_;  // by instance
};

}  // namespace judge::queue
