#include "judge/search/stress/search.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/input/read.h"
#include "judge/core/support/text.h"
#include "judge/core/support/units.h"
#include "judge/search/shrink/shrink.h"

namespace judge {
namespace {

using input::CandidateResult;

constexpr int kMaxTimeOuts = 8;
constexpr size_t kTinyInputsTried = 300;
// On an input this short, a program that is still running after a moment is probably stuck for good.
constexpr size_t kShortInput = 400;
constexpr Duration kQuickTimeout = std::chrono::milliseconds(250);

bool same_failure(const TestResult& a, const TestResult& b) {
  return a.verdict == b.verdict &&
         (a.verdict != Verdict::runtime_error ||
          (a.usage.signal == b.usage.signal && a.usage.exit_code == b.usage.exit_code));
}

auto count_words(const std::string& text) { return std::ranges::count_if(text, is_space); }

// Connects the shrinker to a real solution. Most of this class deals with time-outs, where each failing
// candidate costs a whole time limit.
class Minimizer {
 public:
  Minimizer(const DifferentialTest& differential, const CaseSource& source, StressResult& result,
            Duration max_time)
      : differential_(differential),
        source_(source),
        result_(result),
        max_time_(max_time),
        best_(result.counterexample.value()),
        timed_out_(best_.result.verdict == Verdict::time_limit) {}

  void run() {
    const bool uses_quick_timeout = timed_out_ && differential_.solution.limits.cpu > kQuickTimeout;
    const std::string simplest = shrink_once(uses_quick_timeout);
    // If that input was only slow and not stuck, shrinking is repeated with the real time limit.
    if (simplest != best_.input && !keep_if_fails(differential_, simplest))
      shrink_once(/*uses_quick_timeout=*/false);
    if (!stop_reason_.empty())
      result_.notes.push_back("Shrinking stopped " + stop_reason_ + ", so a smaller input may fail too.");
  }

 private:
  // Returns the simplest input that failed. With `uses_quick_timeout`, a short input counts as failing once
  // it has run for kQuickTimeout, so the caller has to confirm the result.
  std::string shrink_once(bool uses_quick_timeout) {
    // An input that the description did not generate may have other spacing, or other zeros after a decimal
    // point.
    input::ShrinkState state(*source_.description(), rewritten(*source_.description(), best_.input).value(),
                             [&](const std::string& text) { return test(text, uses_quick_timeout); });
    shrink(state);
    // Shrinking is a local search, so some unrelated tiny inputs are tried too. One of them may be smaller
    // still.
    bool improved = false;
    for (size_t number = 0; number < kTinyInputsTried && !state.exhausted(); ++number)
      improved |= state.try_candidate(source_.tiny_input(number));
    if (improved) shrink(state);
    if (state.exhausted() && stop_reason_.empty()) stop_reason_ = "after a fixed amount of work";
    return state.text();
  }

  CandidateResult test(const std::string& text, bool uses_quick_timeout) {
    if (watch_.elapsed() > max_time_) stop_reason_ = "after " + to_text(max_time_);
    if (time_outs_ == kMaxTimeOuts) stop_reason_ = fmt::format("after {} slow runs", kMaxTimeOuts);
    if (!stop_reason_.empty()) return CandidateResult::stop;
    differential_.evaluator.progress(fmt::format("{} found; shrinking, now {}", code_of(best_.result.verdict),
                                                 to_text(Size{best_.input.size()})));
    if (uses_quick_timeout && text.size() <= kShortInput)
      return attempt(with_time(kQuickTimeout), text) ? CandidateResult::fails : CandidateResult::passes;
    // Sizes shrink under a margin, so that the result does not end up right at a limit, where it would only
    // sometimes fail.
    DifferentialTest differential =
        timed_out_ ? with_time(differential_.solution.limits.cpu * 5 / 4) : differential_;
    Size& memory = differential.solution.limits.memory;
    if (best_.result.verdict == Verdict::memory_limit && count_words(text) < count_words(best_.input))
      memory.bytes += memory.bytes / 8;
    const Stopwatch run;
    const bool fails = keep_if_fails(differential, text);
    if (timed_out_ && run.elapsed() > differential_.solution.limits.cpu / 2) ++time_outs_;
    return fails ? CandidateResult::fails : CandidateResult::passes;
  }

  [[nodiscard]] DifferentialTest with_time(Duration cpu) const {
    DifferentialTest changed = differential_;
    changed.solution.limits.cpu = cpu;
    changed.solution.limits.wall = std::min(changed.solution.limits.wall * 5 / 4, 3 * cpu);
    return changed;
  }

  std::optional<Counterexample> attempt(const DifferentialTest& differential, const std::string& text) {
    try {
      std::optional<Counterexample> failure = differential.try_input(text);
      if (failure && same_failure(failure->result, best_.result)) return failure;
    } catch (const input::InvalidInput&) {
      return std::nullopt;
    } catch (const JudgeError& error) {
      if (!std::exchange(noted_fault_, true))
        result_.notes.push_back(std::string("While shrinking, ") + error.what());
    }
    return std::nullopt;
  }

  bool keep_if_fails(const DifferentialTest& differential, const std::string& text) {
    std::optional<Counterexample> failure = attempt(differential, text);
    if (!failure) return false;
    failure->found_size = best_.found_size;
    failure->recipe = best_.recipe;
    // The message names the user's limit, not the one with a margin.
    if (timed_out_ || best_.result.verdict == Verdict::memory_limit)
      failure->result.message = best_.result.message;
    best_ = std::move(*failure);
    return true;
  }

  const DifferentialTest& differential_;
  const CaseSource& source_;
  StressResult& result_;
  Duration max_time_;
  Counterexample& best_;
  bool timed_out_;
  Stopwatch watch_;
  int time_outs_ = 0;
  bool noted_fault_ = false;
  std::string stop_reason_;
};

}  // namespace

void minimize(const DifferentialTest& differential, const CaseSource& source, StressResult& result,
              Duration max_time) {
  Minimizer(differential, source, result, max_time).run();
}

}  // namespace judge
