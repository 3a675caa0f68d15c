#include "judge/evaluator/cores.h"

#include <tuple>

#include "judge/support/interrupt.h"
#include "judge/support/parallel.h"

namespace judge {
namespace {

thread_local bool is_a_core = false;

std::function<bool()> single_step(const std::function<void()>& work) {
  return [&work] {
    work();
    return false;
  };
}

}  // namespace

struct Cores::Batch {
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

Cores::Cores(size_t count) {
  while (threads_.size() < count) threads_.emplace_back([this] { serve(); });
}

Cores::~Cores() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  work_.notify_all();
}

void Cores::repeat(size_t width, const std::function<bool()>& step, Priority priority) {
  submit({step, width, priority});
}

void Cores::for_each(size_t count, const std::function<void(size_t)>& work, Priority priority) {
  SharedLoop loop(count, work);
  if (count > 0) submit({[&loop] { return loop.step(); }, count, priority});
  loop.finish();
}

void Cores::once(const std::function<void()>& work, Priority priority) {
  submit({single_step(work), 1, priority});
}

void Cores::alone(const std::function<void()>& work, Priority priority) {
  submit({single_step(work), 1, priority, true});
}

void Cores::submit(Batch batch) {
  if (is_a_core) {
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

Cores::Batch* Cores::next() const {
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

void Cores::serve() {
  is_a_core = true;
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
