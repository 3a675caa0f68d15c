#pragma once

#include <boost/core/noncopyable.hpp>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

namespace judge {

// The cores that this process may use, counting hyperthreads of one core once and heeding a CPU quota.
size_t physical_cores();

enum class Priority { background, normal, urgent };

// Threads that are shared by any number of callers.
//
// A call returns when its work is done, and passes on its exception. A thread that comes free takes the work
// of the highest priority; among equals, that which has the fewest threads, and then the oldest. Work is
// interrupted with its caller. What it asks of the same pool in turn is done on the thread that it has.
class ThreadPool : boost::noncopyable {
 public:
  // While it lives, all that this thread asks of a pool is work in the background.
  struct Behind : boost::noncopyable {
    Behind();
    ~Behind();
  };

  explicit ThreadPool(size_t count);
  ~ThreadPool();

  [[nodiscard]] size_t count() const { return threads_.size(); }

  // Calls `step` on up to `width` threads at once, again and again, until a call returns false.
  void repeat(size_t width, const std::function<bool()>& step, Priority priority = Priority::normal);
  // The calls start in order. After an exception no more do, and the one from the lowest index is passed on,
  // so that it does not depend on timing.
  void for_each(size_t count, const std::function<void(size_t index)>& work);
  void once(const std::function<void()>& work, Priority priority = Priority::normal);
  // While the other threads are idle.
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
