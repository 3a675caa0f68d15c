#include "judge/core/generate/fallback_draws.h"

#include <algorithm>
#include <array>
#include <bit>

#include "judge/core/generate/graph_shapes.h"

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
  const Int128 power = (Int128{kOne + wanted % kOne} << (wanted / kOne)) >> kFractionBits;
  return std::min(span, static_cast<uint64_t>(power) - 1);
}

// The part of the bounds within `radius` of the value nearest to zero.
Bounds around_zero(Bounds bounds, uint64_t radius) {
  const Int128 origin = bounds.clamp(0);
  return {static_cast<int64_t>(std::max<Int128>(bounds.low, origin - radius)),
          static_cast<int64_t>(std::min<Int128>(bounds.high, origin + radius))};
}

uint64_t styled_offset(uint64_t span, const Style& style, Random& random) {
  if (style.sizes == Style::Sizes::smallest) return 0;
  if (style.sizes == Style::Sizes::largest) return span;
  if (style.sizes == Style::Sizes::corners) return random.one_in(2) ? span : 0;
  const uint64_t most = std::min(scaled(span, style.reach), style.growth);
  return most - random.up_to(random.one_in(4) ? most : most / 2);
}

class PlainPicker {
 public:
  PlainPicker(const Style& style, int looseness, Random& random);
  int64_t operator()(Bounds bounds) const;

 private:
  enum class Manner { uniform, lowest, highest, near_ends, near_top, any_magnitude, few };

  Random& random_;
  Manner manner_ = Manner::uniform;
  int reach_ = kFullReach;
  uint64_t salt_ = 0;
  uint64_t candidates_ = 1;
};

constexpr uint64_t kNear = 2;

}  // namespace

Bounds near_zero(Bounds bounds, int reach) {
  return around_zero(bounds, std::max(kNear, scaled(bounds.span(), reach)));
}

int64_t pick_size(Bounds bounds, const Style& style, int relaxation, Random& random) {
  constexpr int kLoosenessThreshold = 3;
  const uint64_t span = bounds.span();
  uint64_t offset = styled_offset(span, style, random);
  if (relaxation >= kLoosenessThreshold && !random.one_in(3)) {
    const uint64_t bits = random.up_to(static_cast<uint64_t>(std::min(relaxation / 2, 62)));
    const uint64_t step = random.up_to(uint64_t{1} << bits);
    const uint64_t direction = random.up_to(2);
    offset = direction == 0   ? offset + std::min(step, span - offset)
             : direction == 1 ? offset - std::min(step, offset)
                              : offset >> bits;
  }
  return bounds.at(offset);
}

PlainPicker::PlainPicker(const Style& style, int relaxation, Random& random)
    : random_(random), salt_(random.next()) {
  constexpr int kLoosenessThreshold = 8;
  if (relaxation < kLoosenessThreshold || random.one_in(2)) reach_ = style.value_reach;
  if (relaxation > 0 ? random.one_in(2) : style.values == Style::Values::uniform) return;
  if (relaxation == 0 && style.values != Style::Values::mixed) {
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

int64_t PlainPicker::operator()(Bounds bounds) const {
  Random& random = random_;
  bounds = within_reach(bounds, reach_);
  const uint64_t span = bounds.span();
  switch (manner_) {
    case Manner::lowest: return bounds.low;
    case Manner::highest: return bounds.high;
    case Manner::near_ends: {
      const uint64_t inward = random.one_in(2) ? 0 : random.up_to(std::min(span, kNear));
      const uint64_t end = random.up_to(4);
      return end == 0 ? bounds.clamp(0) : bounds.at(end % 2 == 0 ? inward : span - inward);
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

int64_t FallbackDraws::size(Bounds bounds, bool counts_cases) {
  Style style{style_.sizes, style_.values, style_.reach, style_.growth};
  if (counts_cases && style_.few_cases) style.sizes = Style::Sizes::smallest;
  if (counts_cases && style.sizes == Style::Sizes::scaled && random_.one_in(2)) style.reach /= 4;
  return pick_size(bounds, style, position_.relaxation, random_);
}

int64_t FallbackDraws::scalar(Bounds bounds) {
  if (!pickers_[position_.slot]) pickers_[position_.slot] = PlainPicker(style_, 0, random_);
  return position_.relaxation == 0 ? pickers_[position_.slot](bounds)
                                   : PlainPicker(style_, position_.relaxation, random_)(bounds);
}

Picker FallbackDraws::picker() { return PlainPicker(style_, position_.relaxation, random_); }

// Sometimes sorts a list, or, if values may repeat, makes it a palindrome or periodic.
void FallbackDraws::arrange_list(SortKeys& keys, bool may_repeat) {
  if (style_.values != Style::Values::mixed || keys.size() < 2) return;
  const uint64_t order = random_.up_to(15);
  if (order < 4) std::sort(keys.begin(), keys.end());
  if (order < 2) std::reverse(keys.begin(), keys.end());
  if (order == 4 && may_repeat) std::copy_n(keys.begin(), keys.size() / 2, keys.rbegin());
  if (order == 5 && may_repeat) {
    const size_t period = 1 + random_.below(std::min<size_t>(keys.size(), 5));
    for (size_t i = period; i < keys.size(); ++i) keys[i] = keys[i - period];
  }
}

// Mostly at random, sometimes in or near the given order, reversed or interleaved.
void FallbackDraws::arrange_shuffle(SortKeys& keys) {
  if (keys.size() < 2) return;
  if (position_.relaxation == 0 && style_.values == Style::Values::lowest) return;
  if (position_.relaxation == 0 && style_.values == Style::Values::highest)
    return std::reverse(keys.begin(), keys.end());
  const uint64_t order = style_.values == Style::Values::mixed ? random_.up_to(11) : 11;
  if (order > 2) return random_.shuffle(keys);
  if (order == 1) std::reverse(keys.begin(), keys.end());
  if (order == 2) {
    const SortKeys given = keys;
    for (size_t i = 0; i < keys.size(); ++i) keys[i] = given[i / 2 + i % 2 * ((keys.size() + 1) / 2)];
  }
  for (size_t swaps = 1 + random_.below(3 + keys.size() / 50); swaps > 0; --swaps) {
    const size_t first = random_.below(keys.size());
    std::swap(keys[first], keys[random_.below(keys.size())]);
  }
}

// Each input favours some branches, and changes its mind now and then.
size_t FallbackDraws::branch(const OneOf& one_of) {
  constexpr uint64_t kSteadiness = 3000;
  std::vector<size_t>& urn = urns_[&one_of];
  if (urn.empty() || random_.one_in(kSteadiness) || position_.relaxation > 0) {
    urn.clear();
    for (size_t branch = 0; branch < one_of.branches.size(); ++branch)
      urn.insert(urn.end(), style_.values == Style::Values::uniform ? 1 : size_t{1} << random_.up_to(3),
                 branch);
  }
  return urn[random_.below(urn.size())];
}

}  // namespace judge::input
