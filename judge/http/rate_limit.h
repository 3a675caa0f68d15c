#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <string>

namespace judge::http {

// A sliding-window rate limiter. It counts the events of each key in the last minute, and forgets older
// events.
class RateLimit {
 public:
  // Counts an event for `key` and returns true, unless the key has had `max_per_minute` events in the last
  // minute.
  bool try_acquire(const std::string& key, size_t max_per_minute);
  // Takes back the latest event that was counted for `key`.
  void release(const std::string& key);

 private:
  using Clock = std::chrono::steady_clock;

  // The times of each key's recent events, oldest first.
  std::map<std::string, std::deque<Clock::time_point>> times_;
  // When the keys without recent events were last removed.
  Clock::time_point last_cleanup_;
};

}  // namespace judge::http
