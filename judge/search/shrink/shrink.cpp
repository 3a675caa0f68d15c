#include "judge/search/shrink/shrink.h"

#include <algorithm>
#include <array>

#include "judge/core/input/random.h"
#include "judge/search/shrink/lowering.h"

namespace judge::input {
namespace {

// On an input with at most this many leaves, the passes can afford to try every position and every pair.
constexpr size_t kFewLeaves = 24;

// Tries to cut one dimension by ever smaller amounts. Each amount is tried at about `places` positions,
// starting from the end.
bool cut_dimension(ShrinkState& state, size_t index, int64_t places) {
  bool improved = false;
  const auto dimension = [&] {
    return index < state.index().dimensions.size() ? state.index().dimensions[index] : Dimension{};
  };
  for (int64_t count = dimension().size - dimension().min_size; count > 0 && !state.exhausted();) {
    const Dimension before = dimension();
    const int64_t last = before.size - count;
    const int64_t step = std::max((count + 1) / 2, last / (places - 1) + (last % (places - 1) != 0 ? 1 : 0));
    bool cut = false;
    for (int64_t from = last; !cut; from = std::max<int64_t>(0, from - step)) {
      cut = state.try_cut({.cut = {before, from, count}});
      if (from == 0) break;
    }
    improved |= cut;
    if (!cut) count = count > 1 ? (count - 1) / 2 + 1 : 0;
    count = std::min(count, dimension().size - dimension().min_size);
  }
  return improved;
}

bool cut_dimensions(ShrinkState& state, int64_t places) {
  bool improved = false;
  for (size_t index = 0; index < state.index().dimensions.size() && !state.exhausted(); ++index)
    improved |= cut_dimension(state, index, places);
  return improved;
}

// Cuts a dimension, and at the same time sets the numbers to their upper or lower bounds. A failure that
// needs a large total, such as an overflow, then needs fewer values.
bool cut_with_extremes(ShrinkState& state) {
  for (const Dimension dimension : state.index().dimensions) {
    for (const bool high : {true, false}) {
      Edit edit;
      for (const Leaf& leaf : state.index().leaves) {
        if (leaf.is_number() && !leaf.is_size && leaf.type->as<Number>() != nullptr &&
            leaf.type->as<Number>()->high.is_constant()) {
          edit.values[leaf.node] = Value(high ? leaf.bounds.high : leaf.bounds.low);
        }
      }
      for (int64_t count = dimension.size - dimension.min_size; count > 0 && !edit.values.empty();
           count /= 8) {
        edit.cut = {dimension, dimension.size - count, count};
        if (state.try_cut(edit)) return true;
      }
    }
    if (state.exhausted()) break;
  }
  return false;
}

// Swaps two leaves of the same type if that puts the simpler value first.
bool swap_leaves(ShrinkState& state) {
  bool improved = false;
  const std::vector<Leaf>& leaves = state.index().leaves;
  const size_t max_distance = leaves.size() <= 2 * kFewLeaves ? 2 * kFewLeaves : 1;
  for (size_t i = 0; i < leaves.size() && !state.exhausted(); ++i) {
    for (size_t j = std::min(leaves.size() - 1, i + max_distance); j > i; --j) {
      if (j >= leaves.size() || leaves[i].type != leaves[j].type || leaves[i].is_size ||
          distance_from_simplest(leaves[j].position) >= distance_from_simplest(leaves[i].position))
        continue;
      improved |=
          state.try_candidate(Edit{{{leaves[i].node, *leaves[j].node}, {leaves[j].node, *leaves[i].node}}});
    }
  }
  return improved;
}

// Adds one small random change to the edit. It either swaps two leaves, or moves one to a nearby or related
// value.
void nudge(const std::vector<Leaf>& leaves, Random& random, Edit& edit) {
  const Leaf& leaf = leaves[random.below(leaves.size())];
  const Leaf& other = leaves[random.below(leaves.size())];
  if (leaf.is_size) return;
  if (leaf.bounds.span() == 0 || random.one_in(6)) {
    if (other.type == leaf.type) edit.values.insert({{leaf.node, *other.node}, {other.node, *leaf.node}});
    return;
  }
  const Int128 here = leaf.position;
  const std::array<Int128, 8> targets{here + 1,
                                      here - 1,
                                      here + other.position,
                                      here - other.position,
                                      other.position,
                                      Int128{other.position} + 1,
                                      leaf.bounds.clamp(0) + Int128{random.up_to(4)},
                                      random.within(leaf.bounds)};
  const Int128 target =
      std::clamp<Int128>(targets.at(random.below(targets.size())), leaf.bounds.low, leaf.bounds.high);
  edit.values.emplace(leaf.node, leaf.value_at(static_cast<int64_t>(target)));
}

// Tries to escape from a local minimum, by removing a position and changing a few other values at random.
bool cut_and_nudge(ShrinkState& state, Random& random) {
  constexpr int kAttempts = 400;
  std::vector<Dimension> dimensions = state.index().dimensions;
  std::erase_if(dimensions, [](const Dimension& dimension) { return dimension.size == dimension.min_size; });
  if (dimensions.empty() || state.index().leaves.empty() || state.index().leaves.size() > 8 * kFewLeaves)
    return false;
  for (int attempt = 0; attempt < kAttempts && !state.exhausted(); ++attempt) {
    const Dimension& dimension = dimensions[random.below(dimensions.size())];
    const int64_t count = std::min<int64_t>(random.one_in(5) ? 2 : 1, dimension.size - dimension.min_size);
    Edit edit{.cut = {dimension, random.within({0, dimension.size - count}), count, 1}};
    for (size_t changes = 1 + random.below(1 + static_cast<size_t>(attempt) / 40); changes > 0; --changes)
      nudge(state.index().leaves, random, edit);
    if (state.try_candidate(edit)) return true;
  }
  return false;
}

}  // namespace

void shrink(ShrinkState& state) {
  constexpr int64_t kFewPlaces = 3;
  constexpr int64_t kManyPlaces = 64;
  Random random(0);
  const auto is_small = [&](size_t max_leaves) { return state.index().leaves.size() <= max_leaves; };
  // The cheap passes come first.
  const std::vector<std::function<bool()>> passes{
      [&] { return cut_dimensions(state, kFewPlaces); },
      [&] { return !is_small(kFewLeaves) && cut_with_extremes(state); },
      [&] { return is_small(2000) && cut_dimensions(state, kManyPlaces); },
      [&] { return lower_in_bulk(state); },
      [&] { return lower_equals(state); },
      [&] { return is_small(2000) && lower_each(state); },
      [&] { return is_small(kFewLeaves) && cut_with_extremes(state); },
      [&] { return is_small(2000) && swap_leaves(state); },
      [&] { return is_small(kFewLeaves) && lower_pairs(state); },
      [&] { return cut_and_nudge(state, random); },
  };
  for (size_t pass = 0; pass < passes.size() && !state.exhausted();) {
    const bool improved = passes[pass]();
    // The first pass repeats itself until it is stuck, so there is no need to start it again.
    pass = improved && pass > 0 ? 0 : pass + 1;
  }
}

}  // namespace judge::input
