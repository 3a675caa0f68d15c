#include "judge/service/queue/in_flight_jobs.h"

#include <algorithm>

#include "judge/core/support/interrupt.h"

namespace judge::queue {

InFlightJobs::InFlightJobs(size_t cores)
    : cores_(cores), heartbeat_thread_([this](const std::stop_token& stop) { send_heartbeats(stop); }) {}

InFlightJobs::Hold InFlightJobs::hold(const Delivery& delivery, const Requester& requester) {
  const std::scoped_lock lock(mutex_);
  const auto entry = entries_.insert(entries_.end(), {delivery, !requester.owner.empty()});
  since_last_job_ = {};
  return {&entry->delivery, [this, entry](const Delivery* held) {
            held->requeue({});
            const std::scoped_lock releasing(mutex_);
            entries_.erase(entry);
            changed_.notify_all();
          }};
}

// A worker takes one job for each core. While its cores are busy and some job belongs to a contest team (a
// named owner), it takes one more job each second, so that the scheduler can give another team a turn. The
// delay lets an idle worker get such a job first.
bool InFlightJobs::has_room() const {
  constexpr size_t kMaxJobsPerCore = 8;
  if (entries_.size() < cores_) return true;
  return entries_.size() < kMaxJobsPerCore * cores_ && since_last_job_.elapsed() > std::chrono::seconds(1) &&
         std::ranges::any_of(entries_, &Entry::has_named_owner);
}

void InFlightJobs::wait_for_room() {
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, current_stop_token(), Milliseconds(250), [&] { return has_room(); }))
    throw_if_interrupted();
}

void InFlightJobs::wait_until_at_most(size_t count) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, current_stop_token(), [&] { return entries_.size() <= count; });
  throw_if_interrupted();
}

void InFlightJobs::send_heartbeats(const std::stop_token& stop) {
  // The period is well below the shortest redelivery timeout, which is one second.
  constexpr Milliseconds kPeriod(200);
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, stop, kPeriod, [&] { return stop.stop_requested(); })) {
    for (const Entry& entry : entries_) entry.delivery.keep_alive();
  }
}

}  // namespace judge::queue
