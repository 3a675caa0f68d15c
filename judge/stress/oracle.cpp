#include "judge/stress/oracle.h"

#include <fmt/core.h>

#include "judge/grading/compare.h"
#include "judge/grading/excerpt.h"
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
  if (brute_ == nullptr) return false;
  if (problem_.brute_range.empty()) return input.size() < too_long_for_brute_;
  try {
    read(*problem_.input, input, input::Spacing::strict, problem_.brute_range);
    return true;
  } catch (const input::InvalidInput&) {
    return false;
  }
}

std::string Oracle::answer(size_t worker, const Stimulus& stimulus) const {
  const char* occasion = "an input";
  try {
    if (reference_ == nullptr) return brute_->output(worker, stimulus, occasion);
    if (in_brute_range(stimulus.input)) {
      if (!problem_.brute_range.empty()) return brute_->output(worker, stimulus, occasion);
      if (auto quick = brute_->output_within(kPatienceWithBrute, worker, stimulus, occasion))
        return std::move(*quick);
      too_long_for_brute_ = std::min<size_t>(too_long_for_brute_, stimulus.input.size() / 2);
    }
    return reference_->output(worker, stimulus, occasion);
  } catch (const JudgeError& error) {
    throw JudgeError(error.what() + shown(stimulus.input));
  }
}

void Oracle::cross_check(const Stimulus& stimulus, const std::string& answer) const {
  if (reference_ == nullptr || !in_brute_range(stimulus.input)) return;
  const auto difference =
      compare(answer, reference_->output(0, stimulus, "the input that was found"), problem_.comparison);
  if (!difference) return;
  throw JudgeError(fmt::format("{} disagrees with {}, so the solution cannot be judged: {}{}",
                               reference_->title(), brute_->title(), difference->message,
                               shown(stimulus.input)));
}

}  // namespace judge
