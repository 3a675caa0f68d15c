#include "judge/search/stress/slow_solver.h"

#include <charconv>
#include <cmath>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

SlowSolver::InputSize SlowSolver::size_of(std::string_view text) {
  InputSize size;
  for (; !text.empty(); ++size.words) {
    const auto length = static_cast<size_t>(std::ranges::find_if(text, is_space) - text.begin());
    int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + length, number);
    const bool is_number = error == std::errc() && end == text.data() + length;
    size.largest = std::max(size.largest,
                            is_number ? std::abs(static_cast<double>(number)) : static_cast<double>(length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return size;
}

// An input is too large if it has about as many words as one that timed out, and its largest value is past
// the geometric mean of the largest value that was answered at that length and the value that timed out.
bool SlowSolver::is_too_large(InputSize size) const {
  return fastest_ && std::ranges::any_of(time_outs_, [&](const TimeOut& time_out) {
           const auto is_as_long = [&](InputSize other) {
             return 3 * other.words >= 2 * time_out.size.words;
           };
           double largest_answered = 1;
           for (const InputSize known : answered_)
             largest_answered = std::max(largest_answered, is_as_long(known) ? known.largest : 1);
           return is_as_long(size) &&
                  size.largest >=
                      std::min(time_out.size.largest, std::sqrt(largest_answered * time_out.size.largest));
         });
}

std::optional<Blob> SlowSolver::answer(const TestInput& input, std::string_view input_name) {
  constexpr Duration kMinTimeout = std::chrono::milliseconds(200);
  constexpr size_t kMaxShownLength = 40;
  const InputSize size = size_of(input.text);
  Invocation invocation = program_.invocation();
  std::unique_lock lock(mutex_);
  if (is_too_large(size)) return std::nullopt;
  const Duration wait = std::max(timeout_, 3 * fastest_.value_or(Duration()));
  const bool may_give_up = wait < invocation.limits.cpu || fastest_;
  lock.unlock();
  if (wait < invocation.limits.cpu) {
    invocation.limits.cpu = wait;
    invocation.limits.wall = 3 * wait;
  }
  const Execution run = solve(invocation, input);
  lock.lock();
  if (may_give_up && (run.verdict == Verdict::time_limit || run.verdict == Verdict::memory_limit)) {
    const std::string_view line = trim(input.text);
    const bool is_short = line.size() <= kMaxShownLength && !contains(line, "\n");
    time_outs_.push_back({size, wait, input.text.size(),
                          is_short ? quote(line) : "one of " + to_text(Size{input.text.size()})});
    timeout_ = fastest_ ? std::max(kMinTimeout, timeout_ / 2) : 2 * wait;
    return std::nullopt;
  }
  Blob output = program_.take_output(run, input_name);
  fastest_ = std::min(fastest_.value_or(Duration::max()), run.outcome.usage.cpu);
  // A time-out that was shorter than twice the solver's fastest run says nothing about the input.
  std::erase_if(time_outs_, [&](const TimeOut& time_out) { return time_out.waited < 2 * *fastest_; });
  const auto covers = [](InputSize a, InputSize b) { return a.words >= b.words && a.largest >= b.largest; };
  if (std::ranges::any_of(answered_, [&](InputSize known) { return covers(known, size); })) return output;
  std::erase_if(answered_, [&](InputSize known) { return covers(size, known); });
  answered_.push_back(size);
  return output;
}

std::optional<std::string> SlowSolver::shortest_timed_out_input() const {
  const std::scoped_lock lock(mutex_);
  if (time_outs_.empty()) return std::nullopt;
  return std::ranges::min(time_outs_, {}, &TimeOut::bytes).shown;
}

}  // namespace judge
