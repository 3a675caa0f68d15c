#include "judge/search/stress/slow_solver.h"

#include <charconv>
#include <cmath>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

SlowSolver::Bulk SlowSolver::bulk_of(std::string_view text) {
  Bulk bulk;
  for (; !text.empty(); ++bulk.words) {
    const auto length = static_cast<size_t>(std::ranges::find_if(text, is_space) - text.begin());
    int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + length, number);
    const bool is_number = error == std::errc() && end == text.data() + length;
    bulk.largest = std::max(bulk.largest,
                            is_number ? std::abs(static_cast<double>(number)) : static_cast<double>(length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return bulk;
}

// The line is halfway, on a logarithmic scale, between what it has managed and what it has not.
bool SlowSolver::is_too_much(Bulk bulk) const {
  return fastest_ && std::ranges::any_of(failures_, [&](const Failure& failure) {
           const auto is_as_long = [&](Bulk other) { return 3 * other.words >= 2 * failure.bulk.words; };
           double managed = 1;
           for (const Bulk known : answered_)
             managed = std::max(managed, is_as_long(known) ? known.largest : 1);
           return is_as_long(bulk) &&
                  bulk.largest >= std::min(failure.bulk.largest, std::sqrt(managed * failure.bulk.largest));
         });
}

std::optional<Blob> SlowSolver::answer(const TestInput& input, std::string_view occasion) {
  constexpr Duration kMinTimeout = std::chrono::milliseconds(200);
  constexpr size_t kMaxShownLength = 40;
  const Bulk bulk = bulk_of(input.text);
  Invocation invocation = program_.invocation();
  std::unique_lock lock(mutex_);
  if (is_too_much(bulk)) return std::nullopt;
  const Duration wait = std::max(timeout_, 3 * fastest_.value_or(Duration()));
  const bool may_give_up = wait < invocation.limits.cpu || fastest_;
  lock.unlock();
  if (wait < invocation.limits.cpu)
    std::tie(invocation.limits.cpu, invocation.limits.wall) = std::pair(wait, 3 * wait);
  const Execution run = solve(invocation, input);
  lock.lock();
  if (may_give_up && (run.verdict == Verdict::time_limit || run.verdict == Verdict::memory_limit)) {
    const std::string_view line = trim(input.text);
    const bool is_short = line.size() <= kMaxShownLength && !contains(line, "\n");
    failures_.push_back({bulk, wait, input.text.size(),
                         is_short ? quote(line) : "one of " + to_text(Size{input.text.size()})});
    timeout_ = fastest_ ? std::max(kMinTimeout, timeout_ / 2) : 2 * wait;
    return std::nullopt;
  }
  Blob output = program_.take_output(run, occasion);
  fastest_ = std::min(fastest_.value_or(Duration::max()), run.outcome.usage.cpu);
  // One that always takes a while has only been given too little.
  std::erase_if(failures_, [&](const Failure& failure) { return failure.waited < 2 * *fastest_; });
  const auto covers = [](Bulk a, Bulk b) { return a.words >= b.words && a.largest >= b.largest; };
  if (std::ranges::any_of(answered_, [&](Bulk known) { return covers(known, bulk); })) return output;
  std::erase_if(answered_, [&](Bulk known) { return covers(bulk, known); });
  answered_.push_back(bulk);
  return output;
}

std::optional<std::string> SlowSolver::shortest_timed_out_input() const {
  const std::scoped_lock lock(mutex_);
  if (failures_.empty()) return std::nullopt;
  return std::ranges::min(failures_, {}, &Failure::bytes).shown;
}

}  // namespace judge
