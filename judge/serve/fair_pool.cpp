#include "judge/serve/fair_pool.h"

#include <algorithm>
#include <utility>

#include "judge/support/interrupt.h"

namespace judge::serve {

FairPool::FairPool(size_t threads, size_t most_each) : most_each_(most_each) {
  while (threads_.size() < threads)
    threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
}

FairPool::~FairPool() {
  for (std::jthread& thread : threads_) thread.request_stop();
}

void FairPool::add(const std::string& owner, std::function<void()> work) {
  const std::scoped_lock lock(mutex_);
  Share& share = shares_[owner];
  if (share.waiting.empty()) turns_.push_back(owner);
  share.waiting.push_back(std::move(work));
  ++size_;
  changed_.notify_one();
}

size_t FairPool::size() const {
  const std::scoped_lock lock(mutex_);
  return size_;
}

size_t FairPool::size(const std::string& owner) const {
  const std::scoped_lock lock(mutex_);
  const auto found = shares_.find(owner);
  return found != shares_.end() ? found->second.waiting.size() + found->second.running : 0;
}

std::list<std::string>::iterator FairPool::next() {
  const auto first_below = [&](size_t most) {
    return std::ranges::find_if(turns_,
                                [&](const std::string& owner) { return shares_.at(owner).running < most; });
  };
  const auto idle = first_below(1);
  return idle != turns_.end() ? idle : first_below(most_each_);
}

void FairPool::serve(const std::stop_token& stop) try {
  const StopScope scope(stop);
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return next() != turns_.end(); }) && !stop.stop_requested()) {
    const auto turn = next();
    const auto entry = shares_.find(*turn);
    Share& share = entry->second;
    std::function<void()> work = std::move(share.waiting.front());
    share.waiting.pop_front();
    ++share.running;
    turns_.splice(turns_.end(), turns_, turn);
    if (share.waiting.empty()) turns_.pop_back();
    lock.unlock();
    std::exchange(work, nullptr)();
    lock.lock();
    --size_;
    if (--share.running == 0 && share.waiting.empty()) shares_.erase(entry);
  }
} catch (const Interrupted&) {
  // The pool is going.
}

}  // namespace judge::serve
