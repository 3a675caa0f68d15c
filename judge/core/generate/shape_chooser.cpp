#include "judge/core/generate/shape_chooser.h"

#include <algorithm>

#include "judge/core/input/random.h"
#include "judge/core/support/text.h"

namespace judge::input {

std::string_view ShapeChooser::fixed_shape(const ShapeCategory& category, const std::string& key) const {
  if (const auto for_value = style_.choices.find(key); for_value != style_.choices.end())
    return for_value->second;
  const auto for_category = style_.choices.find(std::string(category.name));
  if (for_category == style_.choices.end()) return {};
  // With "a|b", the first value that uses this category gets a, and all later values get b.
  const std::vector<std::string_view> alternatives = split(for_category->second, '|');
  const auto earlier =
      static_cast<size_t>(std::ranges::count(shapes_used, &category, &ShapeChoice::category));
  return alternatives[std::min(earlier, alternatives.size() - 1)];
}

std::pair<size_t, uint64_t> ShapeChooser::decide(const ShapeCategory& category, Slot slot,
                                                 std::string_view default_shape) {
  const auto [entry, is_new] = states_.try_emplace({&category, slot});
  State& state = entry->second;
  std::string key;
  if (is_new) {
    key = description_.names[slot].text + "." + std::string(category.name);
    const std::string_view fixed = fixed_shape(category, key);
    const auto found = std::ranges::find(category.shapes, fixed.empty() ? default_shape : fixed);
    if (found != category.shapes.end()) state.fixed = found - category.shapes.begin();
    state.draws = combine(combine(seed_, slot), hash_text(category.name));
  }
  Random random(mix64(++state.draws));
  // The plainest shape gets an extra quarter of the draws, and all of them unless the style asks for mixed
  // values.
  const bool plain = random.one_in(4) || style_.values != Style::Values::mixed;
  const size_t index = state.fixed.value_or(random.below(plain ? 1 : category.shapes.size()));
  if (is_new) {
    shapes_used.push_back({key, category.shapes[index], &category});
    state.first =
        static_cast<size_t>(std::ranges::find(shapes_used, key, &ShapeChoice::key) - shapes_used.begin());
    shapes_used.back().is_only_shape = state.first + 1 == shapes_used.size();
  }
  shapes_used[state.first].is_only_shape &= shapes_used[state.first].shape == category.shapes[index];
  return {index, random.next()};
}

}  // namespace judge::input
