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
constexpr Duration kMoment = std::chrono::milliseconds(250);

bool same_failure(const TestResult& a, const TestResult& b) {
  return a.verdict == b.verdict &&
         (a.verdict != Verdict::runtime_error ||
          (a.usage.signal == b.usage.signal && a.usage.exit_code == b.usage.exit_code));
}

auto count_words(const std::string& text) { return std::ranges::count_if(text, is_space); }

class Minimizer {
 public:
  Minimizer(const DifferentialTest& differential, const CaseSource& source, StressResult& result,
            Duration longest)
      : differential_(differential),
        source_(source),
        result_(result),
        longest_(longest),
        best_(result.counterexample.value()),
        timed_out_(best_.result.verdict == Verdict::time_limit) {}

  void run() {
    const std::string simplest = pass(timed_out_ && differential_.solution.limits.cpu > kMoment);
    if (simplest != best_.input && !take(differential_, simplest)) pass(false);
    if (!stopped_.empty())
      result_.notes.push_back("Shrinking stopped " + stopped_ + ", so a smaller input may fail too.");
  }

 private:
  // Returns the simplest input that failed. If `hasty`, that may be one that only looked stuck.
  std::string pass(bool hasty) {
    input::ShrinkState candidates(*source_.description(), best_.input,
                                  [&](const std::string& text) { return test(text, hasty); });
    shrink(candidates);
    // Shrinking is a local search: a failure of another shape may be smaller still.
    bool improved = false;
    for (size_t number = 0; number < kTinyInputsTried && !candidates.exhausted(); ++number)
      improved |= candidates.try_candidate(source_.tiny_input(number));
    if (improved) shrink(candidates);
    if (candidates.exhausted() && stopped_.empty()) stopped_ = "at its limit of effort";
    return candidates.text();
  }

  CandidateResult test(const std::string& text, bool hasty) {
    if (watch_.elapsed() > longest_) stopped_ = "after " + to_text(longest_);
    if (time_outs_ == kMaxTimeOuts) stopped_ = fmt::format("after {} slow runs", kMaxTimeOuts);
    if (!stopped_.empty()) return CandidateResult::stop;
    differential_.evaluator.progress(fmt::format("{} found; shrinking, now {}", code_of(best_.result.verdict),
                                                 to_text(Size{best_.input.size()})));
    if (hasty && text.size() <= kShortInput)
      return attempt(with_time(kMoment), text) ? CandidateResult::fails : CandidateResult::passes;
    // Sizes shrink under a margin, so that the result does not end up right at a limit, where it would only
    // sometimes fail.
    DifferentialTest differential =
        timed_out_ ? with_time(differential_.solution.limits.cpu * 5 / 4) : differential_;
    Size& memory = differential.solution.limits.memory;
    if (best_.result.verdict == Verdict::memory_limit && count_words(text) < count_words(best_.input))
      memory.bytes += memory.bytes / 8;
    const Stopwatch run;
    const bool fails = take(differential, text);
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

  bool take(const DifferentialTest& differential, const std::string& text) {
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
  Duration longest_;
  Counterexample& best_;
  bool timed_out_;
  Stopwatch watch_;
  int time_outs_ = 0;
  bool noted_fault_ = false;
  std::string stopped_;
};

}  // namespace

void minimize(const DifferentialTest& differential, const CaseSource& source, StressResult& result,
              Duration longest) {
  Minimizer(differential, source, result, longest).run();
}

}  // namespace judge
