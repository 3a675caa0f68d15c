#pragma once

#include <deque>

#include "judge/core/support/units.h"
#include "judge/service/queue/connection.h"
#include "judge/service/queue/protocol.h"

namespace judge::queue {

// Fetches jobs for a worker, round-robin from every client (`judge grade` or `judge serve`) on the server. It
// is not thread-safe.
class JobSource {
 public:
  explicit JobSource(const Connection& connection) : connection_(connection) {}

  // Returns a job that can be run with these toolchains, or nothing if there is none now. Throws QueueError.
  std::optional<Delivery> take(const Variables& toolchains);

  // Returns whether any client had jobs on the server at the last refresh.
  [[nodiscard]] bool has_clients() const { return has_clients_; }

  // Returns whether a client of another release had a job stream on the server at the last refresh.
  [[nodiscard]] bool has_foreign_clients() const { return has_foreign_clients_; }

 private:
  // One client's jobs that need one set of languages.
  struct JobQueue {
    std::string stream;
    ConsumerInfo consumer;
  };

  void refresh_queues(const Variables& toolchains);

  const Connection& connection_;
  // The queues that may have jobs, in the order in which they are tried.
  std::deque<JobQueue> queues_;
  // The subscription to each queue's consumer, by subject.
  std::map<std::string, Subscription> subscriptions_;
  Stopwatch since_refresh_;
  bool has_clients_ = false;
  bool has_foreign_clients_ = false;
};

}  // namespace judge::queue
