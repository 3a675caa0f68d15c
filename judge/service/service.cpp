#include "judge/service/service.h"

#include "judge/core/support/interrupt.h"

namespace judge {

void JobHandle::cancel() const { state_->stop.request_stop(); }

// A waiting thread that is interrupted cancels the job, and still waits for its end, as the job's events may
// refer to that thread's variables.
void JobHandle::wait() const {
  const std::stop_callback cancel_if_interrupted(current_stop_token(), [this] { cancel(); });
  std::unique_lock lock(state_->mutex);
  state_->ended.wait(lock, [&] { return state_->outcome.has_value(); });
}

const Judgement& JobHandle::result() const {
  wait();
  return state_->outcome.value().get();
}

JobHandle Service::submit(Job job, Events events) {
  const auto state = std::make_shared<JobState>();
  state->events = std::move(events);
  std::unique_lock lock(mutex_);
  if (is_closing_) throw Interrupted();
  open_.insert(state);
  lock.unlock();
  start(std::move(job), state);
  return JobHandle(state);
}

Judgement Service::judge(Job job, Events events) {
  const JobHandle handle = submit(std::move(job), std::move(events));
  handle.wait();
  throw_if_interrupted();
  return handle.result();
}

void Service::finish(const std::shared_ptr<JobState>& state, JobOutcome outcome) {
  try {
    const StopScope scope(state->stop.get_token());
    if (state->events.on_end) state->events.on_end(outcome);
  } catch (...) {
    outcome.failure = std::current_exception();
  }
  state->events = {};
  std::unique_lock service_lock(mutex_);
  open_.erase(state);
  service_lock.unlock();
  const std::scoped_lock lock(state->mutex);
  state->outcome = std::move(outcome);
  state->ended.notify_all();
}

void Service::cancel_all() {
  std::unique_lock lock(mutex_);
  is_closing_ = true;
  const std::vector<JobHandle> jobs(open_.begin(), open_.end());
  lock.unlock();
  for (const JobHandle& job : jobs) job.cancel();
  for (const JobHandle& job : jobs) job.wait();
}

}  // namespace judge
