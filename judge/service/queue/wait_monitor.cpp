#include "judge/service/queue/wait_monitor.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::queue {

bool has_languages(const WorkerStatus& worker, const RequiredLanguages& needs) {
  return std::ranges::all_of(needs, [&](const std::string& id) { return worker.toolchains.contains(id); });
}

bool WaitMonitor::should_retry_after(const std::string& error) {
  if (!since_first_error_) {
    since_first_error_.emplace();
    evaluator_.notify(fmt::format("{}: {}; trying again{}", url_, error,
                                  timeout_ == kForever ? "" : " for " + to_text(timeout_)));
  }
  error_ = error;
  time_without_worker_.clear();
  return since_first_error_->elapsed() < timeout_;
}

void WaitMonitor::server_works() {
  if (std::exchange(since_first_error_, std::nullopt)) evaluator_.notify(url_ + " works again");
}

bool can_be_served(const RequiredLanguages& needs, const std::vector<WorkerStatus>& workers) {
  return std::ranges::any_of(workers, [&](const WorkerStatus& worker) {
    return worker.error.empty() && has_languages(worker, needs);
  });
}

std::string WaitMonitor::describe_missing_worker(const RequiredLanguages& needs,
                                                 const std::vector<WorkerStatus>& workers) const {
  if (workers.empty()) return "no worker is connected";
  for (const WorkerStatus& worker : workers) {
    if (has_languages(worker, needs))
      return fmt::format("the worker {} is stuck ({})", quote(worker.name), worker.error);
  }
  Strings needed_names;
  Strings missing_names;
  for (const std::string& id : needs) {
    const std::string& name = evaluator_.languages.find_named(id)->name;
    needed_names.push_back(name);
    if (std::ranges::none_of(workers,
                             [&](const WorkerStatus& worker) { return worker.toolchains.contains(id); }))
      missing_names.push_back(name);
  }
  return missing_names.empty() ? "no single worker has " + join(needed_names, " and ")
                               : "no worker has " + join(missing_names, " or ");
}

bool WaitMonitor::should_keep_waiting(const std::map<RequiredLanguages, size_t>& waiting,
                                      const std::vector<WorkerStatus>& workers) {
  // Workers need a moment to come back after the server does.
  const Duration grace = std::min<Duration>(timeout_, std::chrono::seconds(2));
  bool keep_waiting = waiting.empty();
  std::map<std::string, size_t> jobs_by_reason;
  for (const auto& [needs, count] : waiting) {
    if (can_be_served(needs, workers)) {
      time_without_worker_.erase(needs);
      keep_waiting = true;
      continue;
    }
    const Duration waited = time_without_worker_[needs].elapsed();
    keep_waiting = keep_waiting || waited < timeout_;
    if (waited >= grace) jobs_by_reason[describe_missing_worker(needs, workers)] += count;
  }
  std::erase_if(reported_, [&](const std::string& reason) { return !jobs_by_reason.contains(reason); });
  for (const auto& [reason, count] : jobs_by_reason) {
    if (!reported_.insert(reason).second) continue;
    const char* verb = count == 1 ? "is waiting" : "are waiting";
    const std::string how_long = timeout_ == kForever ? "" : ", for at least " + to_text(timeout_);
    evaluator_.notify(fmt::format("{}, so {} {}{}. Start a worker with: judge worker --queue {}", reason,
                                  pluralize(count, "submission"), verb, how_long, shell_quote(url_)));
  }
  return keep_waiting;
}

}  // namespace judge::queue
