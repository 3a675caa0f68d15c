#include "judge/search/shrink/shrink.h"

#include <algorithm>
#include <array>

#include "judge/core/input/random.h"
#include "judge/search/shrink/lowering.h"

namespace judge::input {
namespace {

// Up to this many sites, passes try every position and every pair.
constexpr size_t kSmall = 24;

// Cuts one axis by ever smaller amounts, at no more than `places` places for each.
bool cut_axis(ShrinkState& best, size_t index, int64_t places) {
  bool helped = false;
  const auto axis = [&] {
    return index < best.index().dimensions.size() ? best.index().dimensions[index] : Dimension{};
  };
  for (int64_t count = axis().size - axis().min_size; count > 0 && !best.exhausted();) {
    const Dimension before = axis();
    const int64_t last = before.size - count;
    const int64_t step = std::max((count + 1) / 2, last / (places - 1) + (last % (places - 1) != 0 ? 1 : 0));
    bool cut = false;
    for (int64_t from = last; !cut; from = std::max<int64_t>(0, from - step)) {
      cut = best.try_cut({.cut = {before, from, count}});
      if (from == 0) break;
    }
    helped |= cut;
    count = std::min(cut ? count : count > 1 ? (count - 1) / 2 + 1 : 0, axis().size - axis().min_size);
  }
  return helped;
}

bool cut_axes(ShrinkState& best, int64_t places) {
  bool helped = false;
  for (size_t index = 0; index < best.index().dimensions.size() && !best.exhausted(); ++index)
    helped |= cut_axis(best, index, places);
  return helped;
}

// A failure that needs a large total needs fewer values if they are extreme.
bool cut_with_extremes(ShrinkState& best) {
  for (const Dimension axis : best.index().dimensions) {
    for (const bool high : {true, false}) {
      Edit edit;
      for (const Leaf& site : best.index().leaves) {
        if (site.is_number() && !site.is_size && site.type->as<Number>() != nullptr &&
            site.type->as<Number>()->high.is_constant()) {
          edit.values[site.node] = Value(high ? site.bounds.high : site.bounds.low);
        }
      }
      for (int64_t count = axis.size - axis.min_size; count > 0 && !edit.values.empty(); count /= 8) {
        edit.cut = {axis, axis.size - count, count};
        if (best.try_cut(edit)) return true;
      }
    }
    if (best.exhausted()) break;
  }
  return false;
}

// Puts a simpler value ahead of a less simple one of its kind.
bool swap_sites(ShrinkState& best) {
  bool helped = false;
  const std::vector<Leaf>& sites = best.index().leaves;
  const size_t reach = sites.size() <= 2 * kSmall ? 2 * kSmall : 1;
  for (size_t i = 0; i < sites.size() && !best.exhausted(); ++i) {
    for (size_t j = std::min(sites.size() - 1, i + reach); j > i; --j) {
      if (j >= sites.size() || sites[i].type != sites[j].type || sites[i].is_size ||
          distance_from_simplest(sites[j].position) >= distance_from_simplest(sites[i].position))
        continue;
      helped |= best.try_candidate(Edit{{{sites[i].node, *sites[j].node}, {sites[j].node, *sites[i].node}}});
    }
  }
  return helped;
}

void nudge(const std::vector<Leaf>& sites, Random& random, Edit& edit) {
  const Leaf& site = sites[random.below(sites.size())];
  const Leaf& other = sites[random.below(sites.size())];
  if (site.is_size) return;
  if (site.bounds.span() == 0 || random.one_in(6)) {
    if (other.type == site.type) edit.values.insert({{site.node, *other.node}, {other.node, *site.node}});
    return;
  }
  const Int128 here = site.position;
  const std::array<Int128, 8> wishes{here + 1,
                                     here - 1,
                                     here + other.position,
                                     here - other.position,
                                     other.position,
                                     Int128{other.position} + 1,
                                     site.bounds.clamp(0) + Int128{random.up_to(4)},
                                     random.within(site.bounds)};
  const Int128 wish =
      std::clamp<Int128>(wishes.at(random.below(wishes.size())), site.bounds.low, site.bounds.high);
  edit.values.emplace(site.node, site.value_at(static_cast<int64_t>(wish)));
}

// The way out of a local minimum: take one position away and change a few other values at random.
bool cut_and_nudge(ShrinkState& best, Random& random) {
  constexpr int kAttempts = 400;
  std::vector<Dimension> axes = best.index().dimensions;
  std::erase_if(axes, [](const Dimension& axis) { return axis.size == axis.min_size; });
  if (axes.empty() || best.index().leaves.empty() || best.index().leaves.size() > 8 * kSmall) return false;
  for (int attempt = 0; attempt < kAttempts && !best.exhausted(); ++attempt) {
    const Dimension& axis = axes[random.below(axes.size())];
    const int64_t count = std::min<int64_t>(random.one_in(5) ? 2 : 1, axis.size - axis.min_size);
    Edit edit{.cut = {axis, random.within({0, axis.size - count}), count, 1}};
    for (size_t changes = 1 + random.below(1 + static_cast<size_t>(attempt) / 40); changes > 0; --changes)
      nudge(best.index().leaves, random, edit);
    if (best.try_candidate(edit)) return true;
  }
  return false;
}

}  // namespace

void shrink(ShrinkState& candidates) {
  constexpr int64_t kFewPlaces = 3;
  constexpr int64_t kManyPlaces = 64;
  Random random(0);
  const auto is_small = [&](size_t most) { return candidates.index().leaves.size() <= most; };
  // Cheap passes first; after any success, back to them.
  const std::vector<std::function<bool()>> passes{
      [&] { return cut_axes(candidates, kFewPlaces); },
      [&] { return !is_small(kSmall) && cut_with_extremes(candidates); },
      [&] { return is_small(2000) && cut_axes(candidates, kManyPlaces); },
      [&] { return lower_in_bulk(candidates); },
      [&] { return lower_equals(candidates); },
      [&] { return is_small(2000) && lower_each(candidates); },
      [&] { return is_small(kSmall) && cut_with_extremes(candidates); },
      [&] { return is_small(2000) && swap_sites(candidates); },
      [&] { return is_small(kSmall) && lower_pairs(candidates); },
      [&] { return cut_and_nudge(candidates, random); },
  };
  for (size_t pass = 0; pass < passes.size() && !candidates.exhausted();)
    pass = passes[pass]() && pass > 0 ? 0 : pass + 1;
}

}  // namespace judge::input
