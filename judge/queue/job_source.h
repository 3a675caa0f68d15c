#pragma once

#include <deque>

#include "judge/queue/connection.h"
#include "judge/queue/protocol.h"
#include "judge/support/units.h"

namespace judge::queue {

// Takes jobs in turn from every `grade` on the server, as far as these toolchains serve. For one thread at a
// time.
class JobSource {
 public:
  explicit JobSource(const Connection& connection) : connection_(connection) {}

  struct Offer {
    Delivery delivery;
    Milliseconds patience;  // of the server, between signs of life
  };

  // Empty if there is none just now. Throws QueueError.
  std::optional<Offer> take(const Variables& toolchains);

  // Whether any `grade` had jobs on the server at the last look.
  [[nodiscard]] bool has_clients() const { return has_clients_; }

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
};

}  // namespace judge::queue
