#include "judge/service/queue/open_jobs.h"

#include <algorithm>

namespace judge::queue {

void OpenJob::deliver(const JobEvent& event) {
  if (event.number != events_delivered) return;
  ++events_delivered;
  const Events& events = state->events;
  if (event.number == 0 && events.on_start) events.on_start(event.started.value());
  if (event.number > 0 && events.on_test) events.on_test(event.test.value());
}

void OpenJob::deliver_rest(const Judgement& judgement) {
  if (judgement.verdict == Verdict::compile_error || !(state->events.on_start || state->events.on_test))
    return;
  deliver({.started = judgement});
  const std::optional<std::vector<size_t>>& order = job.policy.tests;
  const size_t test_count = order ? order->size() : judgement.tests.size();
  for (size_t position = 0; position < test_count; ++position) {
    const size_t test = order ? (*order)[position] : position;
    deliver({.number = position + 1, .test = judgement.tests.at(test)});
  }
}

AdmissionControl::AdmissionControl(std::vector<WorkerStatus> workers) : workers_(std::move(workers)) {
  for (const WorkerStatus& worker : workers_) cores_ += worker.cores;
}

void AdmissionControl::count(const OpenJob& open) {
  const auto [entry, is_new] = has_worker_.try_emplace(open.needs);
  if (is_new) {
    entry->second = std::ranges::any_of(
        workers_, [&](const WorkerStatus& worker) { return has_languages(worker, open.needs); });
  }
  // The limits still apply when there are no workers at all. Otherwise one owner could fill the queue before
  // the first worker connects.
  if (!entry->second && !workers_.empty()) return;
  ++load_;
  ++by_owner_[open.job.requester.owner];
}

bool AdmissionControl::admits(const OpenJob& open) const {
  constexpr std::chrono::seconds kRetryDelay(1);
  constexpr size_t kMinShare = 2;
  const Requester& requester = open.job.requester;
  if (open.postponed && open.postponed->elapsed() < kRetryDelay) return false;
  if (requester.priority == Priority::background) return load_ < cores_;
  const auto owner_load = by_owner_.find(requester.owner);
  return requester.owner.empty() || owner_load == by_owner_.end() ||
         owner_load->second < std::max(kMinShare, cores_);
}

}  // namespace judge::queue
