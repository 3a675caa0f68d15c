#pragma once

#include <deque>
#include <mutex>

#include "judge/commands/serve/contest/clock.h"

namespace judge::serve {

// The latest messages for whoever runs the server, as shown on the jury's page. This class is thread-safe.
class Notices {
 public:
  struct Notice {
    contest::Time time;
    std::string text;
  };

  // Adds a message. Returns false, and adds nothing, if the same text was added in the last minute.
  bool add(const std::string& text) {
    constexpr size_t kMaxKept = 30;
    const std::scoped_lock lock(mutex_);
    const contest::Time now = contest::current_time();
    for (const Notice& notice : latest_) {
      if (notice.text == text && now - notice.time < std::chrono::minutes(1)) return false;
    }
    std::erase_if(latest_, [&](const Notice& notice) { return notice.text == text; });
    latest_.push_front({now, text});
    if (latest_.size() > kMaxKept) latest_.pop_back();
    return true;
  }

  // Returns the messages, newest first.
  [[nodiscard]] std::deque<Notice> latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
  }

 private:
  mutable std::mutex mutex_;
  std::deque<Notice> latest_;
};

}  // namespace judge::serve
