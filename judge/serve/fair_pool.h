#pragma once

#include <boost/core/noncopyable.hpp>
#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace judge::serve {

// Threads that take turns among the owners of work, so that one with much keeps nobody waiting for long. An
// owner with nothing running comes first. Work must throw nothing but Interrupted, which it does when the
// pool goes.
class FairPool : boost::noncopyable {
 public:
  explicit FairPool(size_t threads, size_t most_each = SIZE_MAX);
  ~FairPool();

  void add(const std::string& owner, std::function<void()> work);
  // What waits or runs.
  [[nodiscard]] size_t size() const;
  [[nodiscard]] size_t size(const std::string& owner) const;

 private:
  struct Share {
    std::deque<std::function<void()>> waiting;
    size_t running = 0;
  };

  std::list<std::string>::iterator next();
  void serve(const std::stop_token& stop);

  size_t most_each_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<std::string, Share> shares_;
  std::list<std::string> turns_;  // of those with work waiting
  size_t size_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace judge::serve
