#pragma once

#include <deque>

#include "judge/core/support/units.h"
#include "judge/service/queue/connection.h"
#include "judge/service/queue/protocol.h"

namespace judge::queue {

// Takes jobs in turn from every `grade` on the server, as far as these toolchains serve. For one thread at a
// time.
class JobSource {
 public:
  explicit JobSource(const Connection& connection) : connection_(connection) {}

  // Empty if there is none just now. Throws QueueError.
  std::optional<Delivery> take(const Variables& toolchains);

  // Whether any `grade` had jobs on the server at the last look.
  [[nodiscard]] bool has_clients() const { return has_clients_; }

  // The same for a `grade` or `serve` of another release.
  [[nodiscard]] bool has_foreign_clients() const { return has_foreign_clients_; }

 private:
  struct Line {
    std::string stream;
    ConsumerInfo consumer;
  };

  void look(const Variables& toolchains);

  const Connection& connection_;
  std::deque<Line> lines_;                             // that may have jobs
  std::map<std::string, Subscription> subscriptions_;  // by subject
  Stopwatch looked_;
  bool has_clients_ = false;
  bool has_foreign_clients_ = false;
};

}  // namespace judge::queue
