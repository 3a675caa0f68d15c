#pragma once

#include <deque>
#include <mutex>

#include "judge/commands/serve/contest/clock.h"

namespace judge::serve {

// The latest messages for whoever runs the server. Safe for several threads.
class Notices {
 public:
  struct Notice {
    contest::Time time;
    std::string text;
  };

  // False if it was said in the last minute.
  bool add(const std::string& text) {
    constexpr size_t kMaxKept = 30;
    const std::scoped_lock lock(mutex_);
    const contest::Time now = contest::current_time();
    for (const Notice& each : latest_) {
      if (each.text == text && now - each.time < std::chrono::minutes(1)) return false;
    }
    std::erase_if(latest_, [&](const Notice& each) { return each.text == text; });
    latest_.push_front({now, text});
    if (latest_.size() > kMaxKept) latest_.pop_back();
    return true;
  }

  [[nodiscard]] std::deque<Notice> latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
  }

 private:
  mutable std::mutex mutex_;
  std::deque<Notice> latest_;
};

}  // namespace judge::serve
