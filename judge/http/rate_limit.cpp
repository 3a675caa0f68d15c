#include "judge/http/rate_limit.h"

namespace judge::http {

bool RateLimit::try_acquire(const std::string& key, size_t most) {
  const Clock::time_point now = Clock::now();
  const Clock::time_point oldest = now - std::chrono::minutes(1);
  if (swept_ < oldest) {
    std::erase_if(times_,
                  [&](const auto& entry) { return entry.second.empty() || entry.second.back() < oldest; });
    swept_ = now;
  }
  std::deque<Clock::time_point>& times = times_[key];
  while (!times.empty() && times.front() < oldest) times.pop_front();
  if (times.size() >= most) return false;
  times.push_back(now);
  return true;
}

void RateLimit::release(const std::string& key) {
  if (const auto found = times_.find(key); found != times_.end() && !found->second.empty())
    found->second.pop_back();
}

}  // namespace judge::http
