#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

namespace judge {

enum class Priority { background, normal, urgent };

// A thread for each physical core, shared by any number of callers. Every program is started from one of
// them, so that no more run at once than there are cores.
//
// A call returns when its work is done, and passes on its exception. A core that comes free takes the work of
// the highest priority; among equals, that which has the fewest cores, and then the oldest. Work is
// interrupted with its caller. What it asks of the cores in turn is done on the core that it has.
class Cores {
 public:
  explicit Cores(size_t count);
  Cores(const Cores&) = delete;
  Cores& operator=(const Cores&) = delete;
  ~Cores();

  [[nodiscard]] size_t count() const { return threads_.size(); }

  // Calls `step` on up to `width` cores at once, again and again, until a call returns false.
  void repeat(size_t width, const std::function<bool()>& step, Priority priority = Priority::normal);
  // As a SharedLoop does.
  void for_each(size_t count, const std::function<void(size_t index)>& work,
                Priority priority = Priority::normal);
  void once(const std::function<void()>& work, Priority priority = Priority::normal);
  // While the other cores are idle.
  void alone(const std::function<void()>& work, Priority priority = Priority::normal);

 private:
  struct Batch;

  void submit(Batch batch);
  [[nodiscard]] Batch* next() const;
  void serve();

  std::mutex mutex_;
  std::condition_variable work_;
  std::list<Batch*> batches_;  // the oldest first
  size_t busy_ = 0;
  bool exclusive_ = false;
  bool closing_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace judge
