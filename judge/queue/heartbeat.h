#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "judge/queue/connection.h"

namespace judge::queue {

// Tells the server that a job is being worked on, for as long as it lives. Then it gives the job back, unless
// that has been answered for.
class Heartbeat {
 public:
  Heartbeat(const Delivery& delivery, Milliseconds patience)
      : delivery_(delivery), thread_([delivery, patience](const std::stop_token& stop) {
          const Milliseconds period = std::max(patience / 5, Milliseconds(10));
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any alarm;
          while (!alarm.wait_for(lock, stop, period, [&] { return stop.stop_requested(); }))
            delivery.keep_alive();
        }) {}
  Heartbeat(const Heartbeat&) = delete;
  Heartbeat& operator=(const Heartbeat&) = delete;
  ~Heartbeat() { delivery_.give_back({}); }

 private:
  Delivery delivery_;
  std::jthread thread_;
};

}  // namespace judge::queue
