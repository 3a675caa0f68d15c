#include "judge/service/queue/job_source.h"

#include <algorithm>
#include <set>

namespace judge::queue {

void JobSource::look(const Variables& toolchains) {
  lines_.clear();
  has_foreign_clients_ = false;
  std::set<std::string> subjects;
  for (const std::string& stream : connection_.streams()) {
    if (is_foreign_job_stream(stream)) has_foreign_clients_ = true;
    if (!stream.starts_with(job_stream_prefix())) continue;
    for (ConsumerInfo& consumer : connection_.consumers(stream)) {
      subjects.insert(consumer.subject);
      if (consumer.unfinished > 0 && meets_needs(toolchains, consumer.description))
        lines_.push_back({stream, std::move(consumer)});
    }
  }
  std::erase_if(subscriptions_, [&](const auto& entry) { return !subjects.contains(entry.first); });
  has_clients_ = !subjects.empty();
  looked_ = {};
}

std::optional<Delivery> JobSource::take(const Variables& toolchains) {
  constexpr Milliseconds kTimeout(300);
  constexpr std::chrono::seconds kBetweenLooks(2);
  if (lines_.empty() || looked_.elapsed() > kBetweenLooks) {
    const std::string last = lines_.empty() ? "" : lines_.back().consumer.subject;
    look(toolchains);
    // Or jobs that outlast the time between looks would all come from the first line.
    const auto served =
        std::ranges::find_if(lines_, [&](const Line& line) { return line.consumer.subject == last; });
    if (served != lines_.end()) std::rotate(lines_.begin(), served + 1, lines_.end());
  }
  while (!lines_.empty()) {
    Line line = std::move(lines_.front());
    lines_.pop_front();
    if (!meets_needs(toolchains, line.consumer.description)) continue;
    const std::string& subject = line.consumer.subject;
    if (!subscriptions_.contains(subject))
      subscriptions_.emplace(subject, connection_.pull(line.stream, line.consumer));
    const std::vector<Delivery> deliveries = subscriptions_.at(subject).fetch(1, kTimeout);
    if (deliveries.empty()) continue;
    lines_.push_back(std::move(line));
    return deliveries.front();
  }
  return std::nullopt;
}

}  // namespace judge::queue
