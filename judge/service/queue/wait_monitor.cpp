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
  if (!failing_) {
    failing_.emplace();
    evaluator_.notify(fmt::format("{}: {}; trying again{}", url_, error,
                                  wait_ == kForever ? "" : " for " + to_text(wait_)));
  }
  error_ = error;
  unserved_.clear();
  return failing_->elapsed() < wait_;
}

void WaitMonitor::server_works() {
  if (std::exchange(failing_, std::nullopt)) evaluator_.notify(url_ + " works again");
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
  Strings all;
  Strings nowhere;
  for (const std::string& id : needs) {
    const std::string& name = all.emplace_back(evaluator_.languages.find_named(id)->name);
    if (std::ranges::none_of(workers,
                             [&](const WorkerStatus& worker) { return worker.toolchains.contains(id); }))
      nowhere.push_back(name);
  }
  return nowhere.empty() ? "no one worker has " + join(all, " and ")
                         : "no worker has " + join(nowhere, " or ");
}

bool WaitMonitor::should_keep_waiting(const std::map<RequiredLanguages, size_t>& waiting,
                                      const std::vector<WorkerStatus>& workers) {
  // Workers need a moment to come back after the server does.
  const Duration grace = std::min<Duration>(wait_, std::chrono::seconds(2));
  bool hope = waiting.empty();
  std::map<std::string, size_t> lacks;
  for (const auto& [needs, count] : waiting) {
    if (can_be_served(needs, workers)) {
      unserved_.erase(needs);
      hope = true;
      continue;
    }
    const Duration waited = unserved_[needs].elapsed();
    hope = hope || waited < wait_;
    if (waited >= grace) lacks[describe_missing_worker(needs, workers)] += count;
  }
  std::erase_if(said_, [&](const std::string& said) { return !lacks.contains(said); });
  for (const auto& [what, count] : lacks) {
    if (!said_.insert(what).second) continue;
    evaluator_.notify(fmt::format("{}, so {} {}{}. A worker starts with: judge worker --queue {}", what,
                                  pluralize(count, "submission"), count == 1 ? "waits" : "wait",
                                  wait_ == kForever ? "" : ", for at least " + to_text(wait_),
                                  shell_quote(url_)));
  }
  return hope;
}

}  // namespace judge::queue
