#include "judge/support/thread_pool.h"

#include <sched.h>

#include <atomic>
#include <fstream>
#include <set>
#include <tuple>

#include "judge/support/interrupt.h"

namespace judge {
namespace {

thread_local const ThreadPool* own_pool = nullptr;
thread_local bool is_behind = false;

std::function<bool()> single_step(const std::function<void()>& work) {
  return [&work] {
    work();
    return false;
  };
}

}  // namespace

size_t physical_cores() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  std::set<std::string> cores;
  for (size_t cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (!CPU_ISSET(cpu, &allowed)) continue;
    std::string siblings = std::to_string(cpu);
    std::ifstream("/sys/devices/system/cpu/cpu" + siblings + "/topology/thread_siblings_list") >> siblings;
    cores.insert(siblings);
  }
  size_t quota = 0;
  size_t period = 0;
  const bool limited = (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period) && period > 0;
  return std::max<size_t>(1, limited ? std::min(cores.size(), quota / period) : cores.size());
}

struct ThreadPool::Batch {
  const std::function<bool()>& step;
  size_t width;
  Priority priority;
  bool alone = false;
  std::stop_token stop = current_stop_token();
  size_t running = 0;
  bool ended = false;  // no more steps are started
  std::exception_ptr failure;
  std::condition_variable changed;
};

ThreadPool::ThreadPool(size_t count) {
  while (threads_.size() < count) threads_.emplace_back([this] { serve(); });
}

ThreadPool::~ThreadPool() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  work_.notify_all();
}

void ThreadPool::repeat(size_t width, const std::function<bool()>& step, Priority priority) {
  submit({step, width, priority});
}

void ThreadPool::for_each(size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> started = 0;
  std::vector<std::exception_ptr> failures(count);
  const auto step = [&] {
    const size_t index = started++;
    try {
      if (index < count) work(index);
    } catch (...) {
      failures[index] = std::current_exception();
    }
    return index + 1 < count && !failures[index];
  };
  if (count > 0) repeat(count, step);
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

void ThreadPool::once(const std::function<void()>& work, Priority priority) {
  submit({single_step(work), 1, priority});
}

void ThreadPool::alone(const std::function<void()>& work, Priority priority) {
  submit({single_step(work), 1, priority, true});
}

ThreadPool::Behind::Behind() { is_behind = true; }
ThreadPool::Behind::~Behind() { is_behind = false; }

void ThreadPool::submit(Batch batch) {
  if (is_behind) batch.priority = Priority::background;
  if (own_pool == this) {
    do throw_if_interrupted();
    while (batch.step());
    return;
  }
  const std::stop_callback withdraw(batch.stop, [&] {
    const std::scoped_lock lock(mutex_);
    batch.ended = true;
    batch.changed.notify_one();
    work_.notify_all();
  });
  std::unique_lock lock(mutex_);
  const auto place = batches_.insert(batches_.end(), &batch);
  batch.width > 1 ? work_.notify_all() : work_.notify_one();
  batch.changed.wait(lock, [&] { return batch.ended && batch.running == 0; });
  batches_.erase(place);
  lock.unlock();
  throw_if_interrupted();
  if (batch.failure) std::rethrow_exception(batch.failure);
}

ThreadPool::Batch* ThreadPool::next() const {
  const auto rank = [](const Batch* batch) {
    return std::tuple(batch->priority, batch->alone, ~batch->running);
  };
  Batch* best = nullptr;
  for (Batch* batch : batches_) {
    if (!batch->ended && batch->running < batch->width && (best == nullptr || rank(batch) > rank(best)))
      best = batch;
  }
  return exclusive_ || (best != nullptr && best->alone && busy_ > 0) ? nullptr : best;
}

void ThreadPool::serve() {
  own_pool = this;
  std::unique_lock lock(mutex_);
  while (!closing_) {
    Batch* batch = next();
    if (batch == nullptr) {
      work_.wait(lock);
      continue;
    }
    ++busy_;
    ++batch->running;
    exclusive_ = batch->alone;
    if (next() != nullptr) work_.notify_one();
    lock.unlock();
    bool more = false;
    std::exception_ptr failure;
    try {
      const StopScope scope(batch->stop);
      more = batch->step();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    --busy_;
    exclusive_ = false;
    if (!batch->failure) batch->failure = std::move(failure);
    batch->ended |= !more;
    if (--batch->running == 0 && batch->ended) batch->changed.notify_one();
  }
}

}  // namespace judge
