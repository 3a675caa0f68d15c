#include "judge/core/generate/fallback_draws.h"

#include <algorithm>
#include <array>
#include <bit>

#include "judge/core/generate/graph_shapes.h"

namespace judge::input {
namespace {

// Scales a span down logarithmically, to about (span + 1)^(reach / kFullReach) - 1. It uses fixed-point
// logarithms, interpolated linearly between powers of two, because floating point could differ between
// machines.
uint64_t scaled_span(uint64_t span, int reach) {
  if (reach >= kFullReach || span == 0) return span;
  constexpr unsigned kFractionBits = 16;
  constexpr uint64_t kOne = uint64_t{1} << kFractionBits;
  const uint64_t count = span == UINT64_MAX ? span : span + 1;
  const auto exponent = static_cast<unsigned>(63 - std::countl_zero(count));
  // The mantissa is count / 2^exponent in fixed point, which lies between 1 and 2.
  const uint64_t mantissa = (count << (63 - exponent)) >> (63 - kFractionBits);
  const uint64_t logarithm = exponent * kOne + mantissa - kOne;
  const uint64_t scaled_logarithm = logarithm * static_cast<uint64_t>(std::max(reach, 0)) / kFullReach;
  const Int128 power = (Int128{kOne + scaled_logarithm % kOne} << (scaled_logarithm / kOne)) >> kFractionBits;
  return std::min(span, static_cast<uint64_t>(power) - 1);
}

// Returns how far above its minimum a size should be, from 0 to `span`. A scaled size is usually in the upper
// half of what the style's reach allows.
uint64_t styled_offset(uint64_t span, const Style& style, Random& random) {
  if (style.sizes == Style::Sizes::smallest) return 0;
  if (style.sizes == Style::Sizes::largest) return span;
  if (style.sizes == Style::Sizes::corners) return random.one_in(2) ? span : 0;
  const uint64_t max_offset = std::min(scaled_span(span, style.reach), style.growth);
  if (style.sizes == Style::Sizes::uniform) return random.up_to(max_offset);
  return max_offset - random.up_to(random.one_in(4) ? max_offset : max_offset / 2);
}

// A Picker that chooses a simple pattern, such as uniform or near the bounds, when it is constructed, and
// then draws every number in that pattern.
class FallbackPicker {
 public:
  FallbackPicker(const Style& style, int relaxation, Random& random);
  int64_t operator()(Bounds bounds) const;

 private:
  enum class Pattern { uniform, lowest, highest, near_ends, near_top, any_magnitude, few };

  Random& random_;
  Pattern pattern_ = Pattern::uniform;
  int reach_ = kFullReach;
  uint64_t radius_ = UINT64_MAX;
  // Pattern::few draws from `candidates_` different values, which `salt_` determines.
  uint64_t salt_ = 0;
  uint64_t candidates_ = 1;
};

// The distance within which a number counts as near zero or near a bound.
constexpr uint64_t kNear = 2;

}  // namespace

Bounds near_zero(Bounds bounds, int reach) {
  return around_zero(bounds, std::max(kNear, scaled_span(bounds.span(), reach)));
}

int64_t pick_size(Bounds bounds, const Style& style, int relaxation, Random& random) {
  constexpr int kRelaxationThreshold = 3;
  const uint64_t span = bounds.span();
  uint64_t offset = styled_offset(span, style, random);
  // After several failures, usually move the size up or down, or shrink it, by an amount that grows with the
  // relaxation.
  if (relaxation >= kRelaxationThreshold && !random.one_in(3)) {
    const uint64_t bits = random.up_to(static_cast<uint64_t>(std::min(relaxation / 2, 62)));
    const uint64_t step = random.up_to(uint64_t{1} << bits);
    switch (random.up_to(2)) {
      case 0: offset += std::min(step, span - offset); break;
      case 1: offset -= std::min(step, offset); break;
      default: offset >>= bits; break;
    }
  }
  return bounds.at(offset);
}

FallbackPicker::FallbackPicker(const Style& style, int relaxation, Random& random)
    : random_(random), salt_(random.next()) {
  constexpr int kRelaxationThreshold = 8;
  if (relaxation < kRelaxationThreshold || random.one_in(2)) {
    reach_ = style.value_reach;
    radius_ = style.value_radius;
  }
  const bool stays_uniform = relaxation > 0 ? random.one_in(2) : style.values == Style::Values::uniform;
  if (stays_uniform) return;
  if (relaxation == 0 && style.values != Style::Values::mixed) {
    pattern_ = style.values == Style::Values::lowest ? Pattern::lowest : Pattern::highest;
    return;
  }
  constexpr std::array kPatterns{
      Pattern::uniform, Pattern::uniform, Pattern::uniform,   Pattern::uniform,  Pattern::uniform,
      Pattern::few,     Pattern::few,     Pattern::near_ends, Pattern::near_top, Pattern::any_magnitude};
  pattern_ = kPatterns.at(random.below(kPatterns.size()));
  constexpr std::array<uint64_t, 5> kCandidates{1, 2, 3, 5, 40};
  candidates_ = kCandidates.at(random.below(kCandidates.size()));
}

int64_t FallbackPicker::operator()(Bounds bounds) const {
  Random& random = random_;
  bounds = around_zero(within_reach(bounds, reach_), radius_);
  const uint64_t span = bounds.span();
  switch (pattern_) {
    case Pattern::lowest: return bounds.low;
    case Pattern::highest: return bounds.high;
    case Pattern::near_ends: {
      const uint64_t inward = random.one_in(2) ? 0 : random.up_to(std::min(span, kNear));
      const uint64_t end = random.up_to(4);
      if (end == 0) return bounds.clamp(0);
      return bounds.at(end % 2 == 0 ? inward : span - inward);
    }
    case Pattern::near_top:
      return bounds.at(span - random.up_to(std::min(span, std::max<uint64_t>(1, span / 16))));
    case Pattern::any_magnitude: {
      const auto reach = static_cast<int>(random.up_to(kFullReach));
      return random.within(around_zero(bounds, std::max<uint64_t>(1, scaled_span(span, reach))));
    }
    case Pattern::few: return bounds.at(Random::fraction_of(span, combine(salt_, random.below(candidates_))));
    case Pattern::uniform: break;
  }
  return random.within(bounds);
}

int64_t FallbackDraws::size(Bounds bounds, SizeKind kind) {
  const bool counts_cases = kind == SizeKind::case_count;
  // Only the members that pick_size() reads are copied, since copying `choices` would be slow.
  Style style{style_.sizes, style_.values, style_.reach, style_.growth};
  if (counts_cases && style_.few_cases) style.sizes = Style::Sizes::smallest;
  if (counts_cases && style.sizes == Style::Sizes::scaled && random_.one_in(2)) style.reach /= 4;
  return pick_size(bounds, style, owner_.relaxation, random_);
}

int64_t FallbackDraws::scalar(Bounds bounds) {
  if (!pickers_[owner_.slot]) pickers_[owner_.slot] = FallbackPicker(style_, 0, random_);
  return owner_.relaxation == 0 ? pickers_[owner_.slot](bounds)
                                : FallbackPicker(style_, owner_.relaxation, random_)(bounds);
}

Picker FallbackDraws::picker() { return FallbackPicker(style_, owner_.relaxation, random_); }

// Out of 16 lists, two become descending, two ascending, one a palindrome and one periodic. The rest stay as
// they were drawn.
void FallbackDraws::arrange_list(SortKeys& keys, Duplicates duplicates) {
  if (style_.values != Style::Values::mixed || keys.size() < 2) return;
  const uint64_t order = random_.up_to(15);
  if (order < 4) std::sort(keys.begin(), keys.end());
  if (order < 2) std::reverse(keys.begin(), keys.end());
  if (order == 4 && duplicates == Duplicates::allowed)
    std::copy_n(keys.begin(), keys.size() / 2, keys.rbegin());
  if (order == 5 && duplicates == Duplicates::allowed) {
    const size_t period = 1 + random_.below(std::min<size_t>(keys.size(), 5));
    for (size_t i = period; i < keys.size(); ++i) keys[i] = keys[i - period];
  }
}

// Usually shuffles the keys at random. One time in four, it keeps their order, reverses it, or interleaves
// its two halves, and then makes a few random swaps.
void FallbackDraws::arrange_shuffle(SortKeys& keys) {
  if (keys.size() < 2) return;
  if (owner_.relaxation == 0 && style_.values == Style::Values::lowest) return;
  if (owner_.relaxation == 0 && style_.values == Style::Values::highest)
    return std::reverse(keys.begin(), keys.end());
  const uint64_t order = style_.values == Style::Values::mixed ? random_.up_to(11) : 11;
  if (order > 2) return random_.shuffle(keys);
  if (order == 1) std::reverse(keys.begin(), keys.end());
  if (order == 2) {
    const SortKeys original = keys;
    for (size_t i = 0; i < keys.size(); ++i) keys[i] = original[i / 2 + i % 2 * ((keys.size() + 1) / 2)];
  }
  for (size_t swaps = 1 + random_.below(3 + keys.size() / 50); swaps > 0; --swaps) {
    const size_t first = random_.below(keys.size());
    std::swap(keys[first], keys[random_.below(keys.size())]);
  }
}

// Draws a branch with random weights of 1, 2, 4 or 8. The weights are drawn again now and then, and after
// every failure.
size_t FallbackDraws::branch(const OneOf& one_of) {
  constexpr uint64_t kMeanDrawsPerUrn = 3000;
  std::vector<size_t>& urn = urns_[&one_of];
  if (urn.empty() || random_.one_in(kMeanDrawsPerUrn) || owner_.relaxation > 0) {
    urn.clear();
    for (size_t branch = 0; branch < one_of.branches.size(); ++branch)
      urn.insert(urn.end(), style_.values == Style::Values::uniform ? 1 : size_t{1} << random_.up_to(3),
                 branch);
  }
  return urn[random_.below(urn.size())];
}

}  // namespace judge::input
