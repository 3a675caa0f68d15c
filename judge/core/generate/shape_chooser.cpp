#include "judge/core/generate/shape_chooser.h"

#include <algorithm>

#include "judge/core/input/random.h"
#include "judge/core/support/text.h"

namespace judge::input {

std::string_view ShapeChooser::fixed_option(const ShapeCategory& topic, const std::string& key) const {
  if (const auto own = style_.choices.find(key); own != style_.choices.end()) return own->second;
  const auto shared = style_.choices.find(std::string(topic.name));
  if (shared == style_.choices.end()) return {};
  const std::vector<std::string_view> turns = split(shared->second, '|');
  const auto earlier = static_cast<size_t>(std::ranges::count(made, &topic, &ShapeChoice::category));
  return turns[std::min(earlier, turns.size() - 1)];
}

std::pair<size_t, uint64_t> ShapeChooser::decide(const ShapeCategory& topic, Slot slot,
                                                 std::string_view usual) {
  const auto [entry, is_new] = states_.try_emplace({&topic, slot});
  State& state = entry->second;
  std::string key;
  if (is_new) {
    key = description_.names[slot].text + "." + std::string(topic.name);
    const std::string_view fixed = fixed_option(topic, key);
    const auto found = std::ranges::find(topic.shapes, fixed.empty() ? usual : fixed);
    if (found != topic.shapes.end()) state.fixed = found - topic.shapes.begin();
    state.draws = combine(combine(seed_, slot), hash_text(topic.name));
  }
  Random random(mix64(++state.draws));
  const bool plain = random.one_in(4) || style_.values != Style::Values::mixed;
  const size_t index = state.fixed.value_or(random.below(plain ? 1 : topic.shapes.size()));
  if (is_new) {
    made.push_back({key, topic.shapes[index], &topic});
    state.first = static_cast<size_t>(std::ranges::find(made, key, &ShapeChoice::key) - made.begin());
    made.back().is_only = state.first + 1 == made.size();
  }
  made[state.first].is_only &= made[state.first].shape == topic.shapes[index];
  return {index, random.next()};
}

}  // namespace judge::input
