#include "judge/search/shrink/lowering.h"

#include <algorithm>
#include <map>

namespace judge::input {
namespace {

// Leaves are named by their indices in InputIndex::leaves. Those stay valid when a candidate is accepted,
// because these passes do not add or remove leaves.
using Indices = std::vector<size_t>;

bool can_move(const Leaf& leaf) { return !leaf.is_size && leaf.bounds.span() > 0; }
// Returns the leaf's position minus the allowed position that is nearest to zero.
Int128 offset_from_simplest(const Leaf& leaf) { return Int128{leaf.position} - leaf.bounds.clamp(0); }

// Tries the input in which each of these leaves has the given position. A number is not clamped to its
// present bounds, because those may depend on other numbers that change too.
bool try_positions(ShrinkState& state, const Indices& indices,
                   const std::function<Int128(size_t which)>& position) {
  Edit edit;
  for (size_t which = 0; which < indices.size() && indices[which] < state.index().leaves.size(); ++which) {
    const Leaf& leaf = state.index().leaves[indices[which]];
    if (!can_move(leaf)) continue;
    const Bounds bounds = leaf.type->as<Number>() != nullptr ? kAnyNumber : leaf.bounds;
    const auto wanted = static_cast<int64_t>(std::clamp<Int128>(position(which), bounds.low, bounds.high));
    if (wanted != leaf.position) edit.values[leaf.node] = leaf.value_at(wanted);
  }
  return !edit.values.empty() && state.try_candidate(edit);
}

std::vector<Leaf> leaves_at(const ShrinkState& state, const Indices& indices) {
  std::vector<Leaf> leaves;
  for (const size_t index : indices) {
    if (index < state.index().leaves.size()) leaves.push_back(state.index().leaves[index]);
  }
  return leaves;
}

// Searches for the largest amount, up to `max_amount`, for which `attempt` succeeds, and returns whether any
// did. A value can often go all the way or nearly so, so the four largest amounts are tried before bisection.
bool go_furthest(Int128 max_amount, const std::function<bool(Int128 amount)>& attempt) {
  for (Int128 short_of = 0; short_of < std::min<Int128>(max_amount, 4); ++short_of) {
    if (attempt(max_amount - short_of)) return true;
  }
  if (max_amount <= 4) return false;
  Int128 good = 0;
  for (const Int128 amount : {max_amount / 2, Int128{1}, Int128{2}}) {
    if (good == 0 && attempt(amount)) good = amount;
  }
  for (Int128 bad = max_amount - 3; good > 0 && bad - good > 1;) {
    const Int128 middle = good + (bad - good) / 2;
    if (attempt(middle)) {
      good = middle;
    } else {
      bad = middle;
    }
  }
  return good > 0;
}

// Moves the leaves by the same amount, as far as the input still fails. `direction` gives 1 for a leaf that
// is to go down, and -1 for one that is to go up.
bool move_together(ShrinkState& state, const Indices& indices, Int128 max_amount,
                   const std::function<int(size_t which)>& direction) {
  const std::vector<Leaf> start = leaves_at(state, indices);
  if (start.size() < indices.size()) return false;
  return go_furthest(max_amount, [&](Int128 amount) {
    return try_positions(state, indices,
                         [&](size_t which) { return start[which].position - amount * direction(which); });
  });
}

bool move_toward_simplest(ShrinkState& state, const Indices& indices) {
  const std::vector<Leaf> leaves = leaves_at(state, indices);
  if (leaves.empty()) return false;
  const Int128 distance = offset_from_simplest(leaves.front());
  return move_together(state, indices, magnitude(distance),
                       [&](size_t /*which*/) { return distance > 0 ? 1 : -1; });
}

// Sets all the leaves of the group to their simplest values, and then tries that on each half, quarter and
// eighth of the group.
bool simplify_chunks(ShrinkState& state, const Indices& group) {
  constexpr size_t kMaxChunks = 8;
  bool improved = false;
  for (size_t chunks = 1; chunks <= kMaxChunks && 2 * chunks <= group.size(); chunks *= 2) {
    for (size_t chunk = 0; chunk < chunks; ++chunk) {
      const Indices part(group.data() + chunk * group.size() / chunks,
                         group.data() + (chunk + 1) * group.size() / chunks);
      const std::vector<Leaf> leaves = leaves_at(state, part);
      improved |= try_positions(state, part, [&](size_t which) { return leaves[which].bounds.clamp(0); });
    }
  }
  return improved;
}

// Replaces the values by their ranks, so that -50, 7, 900, 7 becomes -1, 1, 2, 1. This keeps their order,
// their equalities and their signs.
bool compress(ShrinkState& state, const Indices& group) {
  const std::vector<Leaf> leaves = leaves_at(state, group);
  std::map<int64_t, Int128> ranks;
  int64_t min_positive = INT64_MAX;
  for (const Leaf& leaf : leaves) {
    ranks[leaf.position];
    min_positive = std::min(min_positive, std::max<int64_t>(1, leaf.bounds.low));
  }
  Int128 next = -std::distance(ranks.begin(), ranks.lower_bound(0));
  for (auto& [position, rank] : ranks) {
    if (position > 0) next = std::max<Int128>(next, min_positive);
    rank = next++;
  }
  return try_positions(state, group, [&](size_t which) { return ranks[leaves[which].position]; });
}

// Divides all the values by the same number, or else moves them all toward zero by the same amount.
bool scale_and_shift(ShrinkState& state, const Indices& group) {
  const std::vector<Leaf> leaves = leaves_at(state, group);
  for (const int64_t divisor : {1'000'000, 1000, 10, 2}) {
    if (try_positions(state, group, [&](size_t which) { return leaves[which].position / divisor; }))
      return true;
  }
  const auto nearest = std::ranges::min_element(leaves, [](const Leaf& a, const Leaf& b) {
    return magnitude(offset_from_simplest(a)) < magnitude(offset_from_simplest(b));
  });
  return nearest != leaves.end() &&
         move_together(state, group, magnitude(offset_from_simplest(*nearest)),
                       [&](size_t /*which*/) { return offset_from_simplest(*nearest) > 0 ? 1 : -1; });
}

}  // namespace

bool lower_in_bulk(ShrinkState& state) {
  std::map<const Type*, size_t> group_of;
  // The first group has all the numbers, and each later group has the leaves of one type.
  std::vector<Indices> groups(1);
  for (size_t index = 0; const Leaf& leaf : state.index().leaves) {
    if (can_move(leaf)) {
      if (group_of.emplace(leaf.type, groups.size()).second) groups.emplace_back();
      groups[group_of[leaf.type]].push_back(index);
      if (leaf.type->as<Number>() != nullptr) groups.front().push_back(index);
    }
    ++index;
  }
  bool improved = false;
  for (const Indices& group : groups) {
    if (group.size() < 2 || state.exhausted()) continue;
    improved |= compress(state, group);
    improved |= simplify_chunks(state, group);
    while (scale_and_shift(state, group)) improved = true;
  }
  return improved;
}

bool lower_equals(ShrinkState& state) {
  constexpr size_t kMaxValuesTried = 30;
  std::map<std::pair<bool, int64_t>, Indices> equals;
  for (size_t index = 0; const Leaf& leaf : state.index().leaves) {
    if (can_move(leaf)) equals[{leaf.is_number(), leaf.position}].push_back(index);
    ++index;
  }
  std::erase_if(equals, [](const auto& entry) { return entry.second.size() < 2; });
  if (equals.size() > kMaxValuesTried) return false;
  bool improved = false;
  for (const auto& entry : equals) improved |= move_toward_simplest(state, entry.second);
  return improved;
}

bool lower_each(ShrinkState& state) {
  bool improved = false;
  for (size_t index = 0; index < state.index().leaves.size() && !state.exhausted(); ++index) {
    const Leaf leaf = state.index().leaves[index];
    if (!can_move(leaf)) continue;
    improved |= move_toward_simplest(state, {index}) ||
                (leaf.position < 0 &&
                 try_positions(state, {index}, [&](size_t /*which*/) { return -Int128{leaf.position}; }));
  }
  return improved;
}

bool lower_pairs(ShrinkState& state) {
  const std::vector<Leaf>& leaves = state.index().leaves;
  for (size_t i = 0; i < leaves.size() && !state.exhausted(); ++i) {
    for (size_t j = i + 1; j < leaves.size(); ++j) {
      if (!can_move(leaves[i]) || !can_move(leaves[j]) || !leaves[i].is_number() || !leaves[j].is_number())
        continue;
      const Int128 distance = offset_from_simplest(leaves[i]);
      const int down = distance > 0 ? 1 : -1;
      for (const int other : {down, -down}) {
        const Int128 room = other > 0 ? Int128{leaves[j].position} - leaves[j].bounds.low
                                      : Int128{leaves[j].bounds.high} - leaves[j].position;
        // The second number's bounds may depend on the first, as with r >= l, and then move along with it.
        const bool bounds_may_follow = leaves[i].type != leaves[j].type && other == down;
        const Int128 max_amount =
            bounds_may_follow ? magnitude(distance) : std::min(magnitude(distance), room);
        if (move_together(state, {i, j}, max_amount, [&](size_t which) { return which == 0 ? down : other; }))
          return true;
      }
    }
  }
  return false;
}

}  // namespace judge::input
