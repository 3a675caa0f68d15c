#include "judge/stress/oracle.h"

#include <fmt/core.h>

#include "judge/evaluator/excerpt.h"
#include "judge/evaluator/trial.h"
#include "judge/input/read.h"
#include "judge/support/text.h"

namespace judge {
namespace {

constexpr std::string_view kOccasion = "an input";
constexpr Duration kPatienceWithBrute = std::chrono::milliseconds(500);

std::string shown(const std::string& input) {
  constexpr size_t kLines = 12;
  const Excerpt excerpt = excerpt_of_start(input, kLines);
  return fmt::format("\nThe input{}:\n  {}", excerpt.total_lines > kLines ? " starts" : "",
                     join(excerpt.lines, "\n  "));
}

}  // namespace

bool Oracle::in_brute_range(const std::string& input) const {
  if (!kit_.brute || solvers_ == Solvers::reference) return false;
  if (kit_.problem.brute_range.empty()) return input.size() < too_long_for_brute_;
  try {
    read(*kit_.problem.input, input, input::Spacing::strict, kit_.problem.brute_range);
    return true;
  } catch (const input::InvalidInput&) {
    return false;
  }
}

std::optional<std::string> Oracle::try_brute_force(size_t worker, const Stimulus& stimulus) const {
  // Only on a very short input is a crash surely a bug, and not a table that the input has outgrown.
  constexpr size_t kVeryShort = 20;
  Call brief = kit_.brute->call();
  brief.limits.cpu = kPatienceWithBrute;
  brief.limits.wall = 3 * kPatienceWithBrute;
  const Execution run = kit_.engine.runner(worker).solve(brief, stimulus);
  if (run.verdict == Verdict::accepted ||
      (run.verdict == Verdict::runtime_error && stimulus.input.size() <= kVeryShort))
    return kit_.brute->take_output(run, kOccasion).text();
  too_long_for_brute_ = std::min<size_t>(too_long_for_brute_, stimulus.input.size() / 2);
  return std::nullopt;
}

std::optional<std::string> Oracle::answer(size_t worker, const Stimulus& stimulus) const {
  try {
    if (kit_.problem.is_dialogue()) return dialogue_answer(kit_, worker, stimulus, kOccasion);
    if (!kit_.reference) return kit_.brute->output(worker, stimulus, kOccasion);
    if (in_brute_range(stimulus.input)) {
      if (!kit_.problem.brute_range.empty()) return kit_.brute->output(worker, stimulus, kOccasion);
      if (std::optional<std::string> quick = try_brute_force(worker, stimulus)) return quick;
    }
    if (!covers_all()) return std::nullopt;
    return kit_.reference->output(worker, stimulus, kOccasion);
  } catch (const JudgeError& error) {
    throw JudgeError(error.what() + shown(stimulus.input));
  }
}

void Oracle::cross_check(const Stimulus& stimulus, const std::string& answer) const {
  if (!kit_.reference || !(kit_.interactor || !kit_.checkers.empty() || in_brute_range(stimulus.input)))
    return;
  const TestResult result = Trial{kit_, kit_.reference->call()}.run(0, stimulus, answer);
  if (result.credit == 1) return;
  const ProblemProgram& other = in_brute_range(stimulus.input) ? *kit_.brute
                                : kit_.interactor              ? *kit_.interactor
                                                               : kit_.checkers.front();
  throw JudgeError(fmt::format("{} disagrees with {}, so the solution cannot be judged: {}{}",
                               kit_.reference->title(), other.title(), result.message,
                               shown(stimulus.input)));
}

}  // namespace judge
