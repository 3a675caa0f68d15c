#include "judge/input/picker.h"

#include <algorithm>
#include <array>
#include <bit>

namespace judge::input {
namespace {

// About (span + 1)^(reach / 1000) - 1, with the logarithm taken linearly between powers of two.
uint64_t scaled(uint64_t span, int reach) {
  if (reach >= kFullReach || span == 0) return span;
  constexpr unsigned kFractionBits = 16;
  constexpr uint64_t kOne = uint64_t{1} << kFractionBits;
  const uint64_t count = span == UINT64_MAX ? span : span + 1;
  const auto whole = static_cast<unsigned>(63 - std::countl_zero(count));
  const uint64_t logarithm = whole * kOne + ((count << (63 - whole)) >> (63 - kFractionBits)) - kOne;
  const uint64_t wanted = logarithm * static_cast<uint64_t>(std::max(reach, 0)) / kFullReach;
  const Wide power = (Wide{kOne + wanted % kOne} << (wanted / kOne)) >> kFractionBits;
  return std::min(span, static_cast<uint64_t>(power) - 1);
}

// The part of the bounds within `radius` of the value nearest to zero.
Bounds around_zero(Bounds bounds, uint64_t radius) {
  const Wide origin = bounds.nearest(0);
  return {static_cast<int64_t>(std::max<Wide>(bounds.low, origin - radius)),
          static_cast<int64_t>(std::min<Wide>(bounds.high, origin + radius))};
}

uint64_t styled_offset(uint64_t span, const Style& style, Random& random) {
  if (style.sizes == Style::Sizes::smallest) return 0;
  if (style.sizes == Style::Sizes::largest) return span;
  if (style.sizes == Style::Sizes::corners) return random.one_in(2) ? span : 0;
  const uint64_t most = std::min(scaled(span, style.reach), style.growth);
  return most - random.up_to(random.one_in(4) ? most : most / 2);
}

}  // namespace

int64_t pick_size(Bounds bounds, const Style& style, int looseness, Random& random) {
  constexpr int kPatience = 3;
  const uint64_t span = bounds.span();
  uint64_t offset = styled_offset(span, style, random);
  if (looseness >= kPatience && !random.one_in(3)) {
    const uint64_t bits = random.up_to(static_cast<uint64_t>(std::min(looseness / 2, 62)));
    const uint64_t step = random.up_to(uint64_t{1} << bits);
    const uint64_t direction = random.up_to(2);
    offset = direction == 0   ? offset + std::min(step, span - offset)
             : direction == 1 ? offset - std::min(step, offset)
                              : offset >> bits;
  }
  return bounds.at(offset);
}

Picker::Picker(const Style& style, int looseness, Random& random) : salt_(random.next()) {
  constexpr int kPatience = 8;
  if (looseness < kPatience || random.one_in(2)) reach_ = style.value_reach;
  if (looseness > 0 ? random.one_in(2) : style.values == Style::Values::uniform) return;
  if (looseness == 0 && style.values != Style::Values::mixed) {
    manner_ = style.values == Style::Values::lowest ? Manner::lowest : Manner::highest;
    return;
  }
  constexpr std::array kManners{Manner::uniform,  Manner::uniform,      Manner::uniform, Manner::uniform,
                                Manner::uniform,  Manner::few,          Manner::few,     Manner::near_ends,
                                Manner::near_top, Manner::any_magnitude};
  manner_ = kManners.at(random.below(kManners.size()));
  constexpr std::array<uint64_t, 5> kCandidates{1, 2, 3, 5, 40};
  candidates_ = kCandidates.at(random.below(kCandidates.size()));
}

int64_t Picker::pick(Bounds bounds, Random& random) const {
  constexpr uint64_t kNear = 2;
  if (reach_ < kFullReach) bounds = around_zero(bounds, std::max(kNear, scaled(bounds.span(), reach_)));
  const uint64_t span = bounds.span();
  switch (manner_) {
    case Manner::lowest: return bounds.low;
    case Manner::highest: return bounds.high;
    case Manner::near_ends: {
      const uint64_t inward = random.one_in(2) ? 0 : random.up_to(std::min(span, kNear));
      const uint64_t end = random.up_to(4);
      return end == 0 ? bounds.nearest(0) : bounds.at(end % 2 == 0 ? inward : span - inward);
    }
    case Manner::near_top:
      return bounds.at(span - random.up_to(std::min(span, std::max<uint64_t>(1, span / 16))));
    case Manner::any_magnitude: {
      const auto reach = static_cast<int>(random.up_to(kFullReach));
      return random.within(around_zero(bounds, std::max<uint64_t>(1, scaled(span, reach))));
    }
    case Manner::few: return bounds.at(Random::fraction_of(span, combine(salt_, random.below(candidates_))));
    case Manner::uniform: break;
  }
  return random.within(bounds);
}

void arrange_list(std::vector<Value>& items, bool may_repeat, const Style& style, Random& random) {
  if (style.values != Style::Values::mixed || items.size() < 2) return;
  const uint64_t order = random.up_to(15);
  if (order < 4) std::sort(items.begin(), items.end());
  if (order < 2) std::reverse(items.begin(), items.end());
  if (order == 4 && may_repeat) std::copy_n(items.begin(), items.size() / 2, items.rbegin());
  if (order == 5 && may_repeat) {
    const size_t period = 1 + random.below(std::min<size_t>(items.size(), 5));
    for (size_t i = period; i < items.size(); ++i) items[i] = items[i - period];
  }
}

void arrange_shuffle(std::vector<Value>& items, const Style& style, int looseness, Random& random) {
  if (items.size() < 2) return;
  if (looseness == 0 && style.values == Style::Values::lowest) return;
  if (looseness == 0 && style.values == Style::Values::highest)
    return std::reverse(items.begin(), items.end());
  const uint64_t order = style.values == Style::Values::mixed ? random.up_to(11) : 11;
  if (order > 2) return random.shuffle(items);

  if (order == 1) std::reverse(items.begin(), items.end());
  if (order == 2) {
    const std::vector<Value> given = items;
    for (size_t i = 0; i < items.size(); ++i) items[i] = given[i / 2 + i % 2 * ((items.size() + 1) / 2)];
  }
  for (size_t swaps = 1 + random.below(3 + items.size() / 50); swaps > 0; --swaps) {
    const size_t first = random.below(items.size());
    std::swap(items[first], items[random.below(items.size())]);
  }
}

}  // namespace judge::input
