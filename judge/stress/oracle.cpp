#include "judge/stress/oracle.h"

#include <fmt/core.h>

#include "judge/grading/excerpt.h"
#include "judge/grading/trial.h"
#include "judge/input/read.h"
#include "judge/support/text.h"

namespace judge {
namespace {

constexpr Duration kPatienceWithBrute = std::chrono::milliseconds(500);

std::string shown(const std::string& input) {
  constexpr size_t kLines = 12;
  const Excerpt excerpt = excerpt_of_start(input, kLines);
  return fmt::format("\nThe input{}:\n  {}", excerpt.total_lines > kLines ? " starts" : "",
                     join(excerpt.lines, "\n  "));
}

}  // namespace

bool Oracle::in_brute_range(const std::string& input) const {
  if (!kit_.brute) return false;
  if (kit_.problem.brute_range.empty()) return input.size() < too_long_for_brute_;
  try {
    read(*kit_.problem.input, input, input::Spacing::strict, kit_.problem.brute_range);
    return true;
  } catch (const input::InvalidInput&) {
    return false;
  }
}

std::string Oracle::answer(size_t worker, const Stimulus& stimulus) const {
  if (kit_.interactor) return "";
  const char* occasion = "an input";
  try {
    if (!kit_.reference) return kit_.brute->output(worker, stimulus, occasion);
    if (in_brute_range(stimulus.input)) {
      if (!kit_.problem.brute_range.empty()) return kit_.brute->output(worker, stimulus, occasion);
      if (auto quick = kit_.brute->output_within(kPatienceWithBrute, worker, stimulus, occasion))
        return std::move(*quick);
      too_long_for_brute_ = std::min<size_t>(too_long_for_brute_, stimulus.input.size() / 2);
    }
    return kit_.reference->output(worker, stimulus, occasion);
  } catch (const JudgeError& error) {
    throw JudgeError(error.what() + shown(stimulus.input));
  }
}

void Oracle::cross_check(const Stimulus& stimulus, const std::string& answer) const {
  if (!kit_.reference || !(kit_.interactor || kit_.checker || in_brute_range(stimulus.input))) return;
  const TestResult result = Trial{kit_, kit_.reference->call()}.run(0, stimulus, answer);
  if (result.credit == 1) return;
  const ProblemProgram& other = in_brute_range(stimulus.input) ? *kit_.brute
                                : kit_.interactor              ? *kit_.interactor
                                                               : *kit_.checker;
  throw JudgeError(fmt::format("{} disagrees with {}, so the solution cannot be judged: {}{}",
                               kit_.reference->title(), other.title(), result.message,
                               shown(stimulus.input)));
}

}  // namespace judge
