#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <string>

namespace judge::http {

// Counts what each of many keys has done in the last minute. It keeps nothing older.
class RateLimit {
 public:
  // Counts one more, unless there have been `most` already.
  bool try_acquire(const std::string& key, size_t most);
  // Takes back the latest.
  void release(const std::string& key);

 private:
  using Clock = std::chrono::steady_clock;

  std::map<std::string, std::deque<Clock::time_point>> times_;
  Clock::time_point swept_;
};

}  // namespace judge::http
