#pragma once

#include <set>

#include "judge/evaluator/engine.h"
#include "judge/queue/connection.h"
#include "judge/queue/protocol.h"
#include "judge/support/stopwatch.h"

namespace judge::queue {

// The languages that a worker must have for a job, in order.
using Needs = Words;

// Says why `grade` is waiting, and decides when it has waited long enough.
class Watch {
 public:
  Watch(const Engine& engine, std::string url, Milliseconds wait)
      : engine_(engine), url_(std::move(url)), wait_(wait) {}

  // Whether to try again.
  [[nodiscard]] bool bears(const std::string& trouble);
  void server_works();
  [[nodiscard]] std::string last_trouble() const { return "the queue failed: " + trouble_; }

  // Whether some of the waiting jobs have a worker, or have not waited long for one.
  [[nodiscard]] bool has_hope(const std::map<Needs, size_t>& waiting, const std::vector<Presence>& workers);
  [[nodiscard]] std::string lack(const Needs& needs, const std::vector<Presence>& workers) const;

 private:
  const Engine& engine_;
  std::string url_;
  Milliseconds wait_;
  std::string trouble_;
  std::optional<Stopwatch> troubled_;
  std::map<Needs, Stopwatch> unserved_;
  std::set<std::string> said_;
};

}  // namespace judge::queue
