#include "judge/search/stress/small_inputs.h"

#include <set>

#include "judge/core/generate/shape_chooser.h"
#include "judge/search/stress/enumerate_inputs.h"

namespace judge {

using input::kFullReach;
using input::pick_by_salt;
using input::Style;

Style plain_style(uint64_t max_growth, input::Random& random) {
  Style style{.values = Style::Values::uniform};
  style.sizes = random.one_in(4) ? Style::Sizes::uniform : Style::Sizes::scaled;
  style.growth = std::min(max_growth, pick_by_salt<uint64_t>(random.next(), {4, 6, 8, 10, 12, 16, 24, 40}));
  // Small values make ties likely, and values from the full range make overflow likely, so both are drawn.
  style.value_radius =
      pick_by_salt<uint64_t>(random.next(), {1, 2, 3, 5, 10, 10, 20, 100, UINT64_MAX, UINT64_MAX});
  // A case costs much less than a run, so an input gets many cases.
  style.case_count = static_cast<int64_t>(std::min<uint64_t>(max_growth, 40));
  return style;
}

Style shaped_style(uint64_t growth, input::Random& random) {
  Style style{.growth = growth};
  style.value_reach =
      pick_by_salt(random.next(), {0, 0, 80, 80, 200, 500, kFullReach, kFullReach, kFullReach});
  if (random.one_in(4)) style.values = Style::Values::uniform;
  return style;
}

std::optional<std::string> TinyInputs::at(size_t number) {
  constexpr size_t kMaxInputs = 5000;
  const std::scoped_lock lock(mutex_);
  while (number >= inputs_.size() && width_) {
    *width_ += 1 + *width_ / 4;
    std::optional<std::vector<std::string>> wider =
        *width_ <= kMaxInputs ? enumerate(description_, narrowing_, kMaxInputs, *width_) : std::nullopt;
    if (!wider) {
      width_.reset();
      break;
    }
    const std::set<std::string> known(inputs_.begin(), inputs_.end());
    std::erase_if(*wider, [&](const std::string& text) { return known.contains(text); });
    // A wider enumeration that adds nothing has probably listed every input. The first few may lack inputs
    // only because of a condition.
    if (wider->empty() && *width_ > 4) width_.reset();
    inputs_.insert(inputs_.end(), wider->begin(), wider->end());
  }
  return number < inputs_.size() ? std::optional(inputs_[number]) : std::nullopt;
}

}  // namespace judge
