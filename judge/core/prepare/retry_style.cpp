#include "judge/core/prepare/retry_style.h"

#include <algorithm>

namespace judge {

input::Style plain_retry_style(const input::Style& planned, uint64_t attempt, uint64_t rejections,
                               uint64_t seed) {
  input::Style style = planned;
  if (attempt + rejections > 0) {
    style.values = input::Style::Values::uniform;
    style.choices.clear();
  }
  // `reach` is how far up its range a size may go, on a log scale.
  if (attempt > 1)
    style = {.values = style.values,
             .reach = std::min(input::kFullReach, style.reach * static_cast<int>(attempt))};
  if (rejections > kRejectionsBeforeResizing) style = {.reach = static_cast<int>(seed % input::kFullReach)};
  style.generation = planned.generation;
  return style;
}

input::Style varied_retry_style(const input::Style& planned, uint64_t attempt, uint64_t rejections,
                                uint64_t seed) {
  input::Style style = plain_retry_style(planned, attempt, 0, seed);
  if (rejections == 0) return style;
  constexpr uint64_t kSteps = kMaxRejections / kRejectionsBeforeResizing;
  const uint64_t step = (rejections - 1) / kRejectionsBeforeResizing;
  if (step == 0) return with_varied_values(std::move(style), seed);
  // The smallest sizes may allow no valid input, so they grow, and large sizes shrink.
  const uint64_t start =
      style.sizes == input::Style::Sizes::smallest ? 0 : static_cast<uint64_t>(style.reach);
  const uint64_t goal = start < input::kFullReach / 4 ? input::kFullReach : 0;
  return input::with_varied_values(
      {.reach = static_cast<int>((start * (kSteps - step) + goal * step) / kSteps),
       .few_cases = seed % 2 == 0,
       .generation = style.generation},
      seed);
}

}  // namespace judge
