#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>

namespace judge {

// The cores that this process may use, counting hyperthreads of one core once and heeding a CPU quota.
size_t physical_cores();

// Calls `work(index)` for each index below `count`, started in order, for any number of threads. After an
// exception no more are started, and the one from the lowest index is kept, so it does not depend on timing.
class SharedLoop {
 public:
  SharedLoop(size_t count, const std::function<void(size_t)>& work) : work_(work), end_(count) {}

  // Makes the next call. False if there is none.
  bool step();
  // Once no thread is in step(): throws the exception, if there was one.
  void finish() const;

 private:
  const std::function<void(size_t)>& work_;
  std::mutex mutex_;
  size_t next_ = 0;
  size_t end_;
  std::exception_ptr failure_;
};

// Runs such a loop on threads of its own, which are interrupted with the caller. It is for work that runs no
// program, or that waits for an evaluator's cores.
void parallel_for(size_t threads, size_t count, const std::function<void(size_t index)>& work);

}  // namespace judge
