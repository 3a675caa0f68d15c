#include "judge/search/stress/oracle.h"

#include <fmt/core.h>

#include "judge/core/evaluator/test_run.h"
#include "judge/core/input/read.h"
#include "judge/core/prepare/input_maker.h"

namespace judge {
namespace {

constexpr std::string_view kInputName = "an input";
constexpr Duration kTimeoutWithBrute = std::chrono::milliseconds(500);

}  // namespace

bool Oracle::in_brute_range(std::string_view input) const {
  if (!programs_.brute || solvers_ == Solvers::reference) return false;
  if (problem_.brute_range.empty()) return input.size() < too_long_for_brute_;
  try {
    read(*problem_.input, input, input::Spacing::strict, problem_.brute_range);
    return true;
  } catch (const input::InvalidInput&) {
    return false;
  }
}

std::optional<Blob> Oracle::try_brute_force(const TestInput& input) const {
  // A crash counts as a bug only on a very short input. On a longer one, the input may just have outgrown the
  // brute force's arrays.
  constexpr size_t kVeryShort = 20;
  Invocation limited = programs_.brute->invocation();
  limited.limits.cpu = kTimeoutWithBrute;
  limited.limits.wall = 3 * kTimeoutWithBrute;
  const Execution run = solve(limited, input);
  if (run.verdict == Verdict::accepted ||
      (run.verdict == Verdict::runtime_error && input.text.size() <= kVeryShort))
    return programs_.brute->take_output(run, kInputName);
  too_long_for_brute_ = std::min<size_t>(too_long_for_brute_, input.text.size() / 2);
  return std::nullopt;
}

std::optional<Blob> Oracle::answer(const TestInput& input) const {
  if (problem_.is_conversation()) return conversation_answer(prepared_, input, kInputName);
  if (!has_solver()) return programs_.checkers.empty() ? std::nullopt : std::optional(Blob());
  if (!programs_.reference) return programs_.brute->output(input, kInputName);
  if (in_brute_range(input.text)) {
    if (!problem_.brute_range.empty()) return programs_.brute->output(input, kInputName);
    if (std::optional<Blob> quick = try_brute_force(input)) return quick;
  }
  if (!covers_all()) return std::nullopt;
  if (stand_ins != nullptr) return stand_ins->answer(input, kInputName);
  return slow_reference != nullptr ? slow_reference->answer(input, kInputName)
                                   : programs_.reference->output(input, kInputName);
}

void Oracle::cross_check(Scheduler& cores, const Blob& text, const Blob& answer) const {
  if (stand_ins != nullptr) cores.run_once([&] { stand_ins->confirm(input_for(problem_, text), answer); });
  if (!programs_.reference || !(programs_.interactor || !programs_.checkers.empty() || in_brute_range(text)))
    return;
  TestResult result;
  cores.run_once([&] {
    result = run_test(prepared_, programs_.reference->invocation(), input_for(problem_, text), answer);
  });
  if (result.credit == 1) return;
  const ProblemProgram& other = [&]() -> const ProblemProgram& {
    if (in_brute_range(text)) return *programs_.brute;
    return programs_.interactor ? *programs_.interactor : programs_.checkers.front();
  }();
  throw JudgeError(fmt::format("{} disagrees with {}, so the solution cannot be judged: {}",
                               programs_.reference->title(), other.title(), result.message));
}

}  // namespace judge
