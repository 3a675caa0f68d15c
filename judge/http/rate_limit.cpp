#include "judge/http/rate_limit.h"

namespace judge::http {

bool RateLimit::try_acquire(const std::string& key, size_t max_per_minute) {
  const Clock::time_point now = Clock::now();
  const Clock::time_point window_start = now - std::chrono::minutes(1);
  if (last_cleanup_ < window_start) {
    std::erase_if(times_, [&](const auto& entry) {
      return entry.second.empty() || entry.second.back() < window_start;
    });
    last_cleanup_ = now;
  }
  std::deque<Clock::time_point>& times = times_[key];
  while (!times.empty() && times.front() < window_start) times.pop_front();
  if (times.size() >= max_per_minute) return false;
  times.push_back(now);
  return true;
}

void RateLimit::release(const std::string& key) {
  if (const auto found = times_.find(key); found != times_.end() && !found->second.empty())
    found->second.pop_back();
}

}  // namespace judge::http
