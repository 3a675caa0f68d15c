#include "judge/search/shrink/lowering.h"

#include <algorithm>
#include <map>

namespace judge::input {
namespace {

// Sites go by their place in the survey, which these passes do not change.
using Indices = std::vector<size_t>;

bool can_move(const Leaf& site) { return !site.is_size && site.bounds.span() > 0; }
// The signed step from a site's simplest position to where it is.
Int128 excess(const Leaf& site) { return Int128{site.position} - site.bounds.clamp(0); }

// Numbers are not held to the bounds they have now, which may move with the others.
bool offer_positions(ShrinkState& best, const Indices& indices,
                     const std::function<Int128(size_t which)>& position) {
  Edit edit;
  for (size_t which = 0; which < indices.size() && indices[which] < best.index().leaves.size(); ++which) {
    const Leaf& site = best.index().leaves[indices[which]];
    if (!can_move(site)) continue;
    const Bounds bounds = site.type->as<Number>() != nullptr ? kAnyNumber : site.bounds;
    const auto wanted = static_cast<int64_t>(std::clamp<Int128>(position(which), bounds.low, bounds.high));
    if (wanted != site.position) edit.values[site.node] = site.value_at(wanted);
  }
  return !edit.values.empty() && best.try_candidate(edit);
}

std::vector<Leaf> sites_at(const ShrinkState& best, const Indices& indices) {
  std::vector<Leaf> sites;
  for (const size_t index : indices) {
    if (index < best.index().leaves.size()) sites.push_back(best.index().leaves[index]);
  }
  return sites;
}

// Finds about the largest amount up to `most` that `attempt` takes. Small results are the likeliest.
bool go_furthest(Int128 most, const std::function<bool(Int128 amount)>& attempt) {
  for (Int128 short_of = 0; short_of < std::min<Int128>(most, 4); ++short_of) {
    if (attempt(most - short_of)) return true;
  }
  if (most <= 4) return false;
  Int128 good = attempt(most / 2) ? most / 2 : attempt(1) ? 1 : attempt(2) ? 2 : 0;
  for (Int128 bad = most - 3; good > 0 && bad - good > 1;) {
    const Int128 middle = good + (bad - good) / 2;
    (attempt(middle) ? good : bad) = middle;
  }
  return good > 0;
}

// Moves the sites by one amount, each in its direction: 1 for down, -1 for up.
bool move_together(ShrinkState& best, const Indices& indices, Int128 most,
                   const std::function<int(size_t which)>& direction) {
  const std::vector<Leaf> start = sites_at(best, indices);
  if (start.size() < indices.size()) return false;
  return go_furthest(most, [&](Int128 amount) {
    return offer_positions(best, indices,
                           [&](size_t which) { return start[which].position - amount * direction(which); });
  });
}

bool move_toward_simplest(ShrinkState& best, const Indices& indices) {
  const std::vector<Leaf> sites = sites_at(best, indices);
  if (sites.empty()) return false;
  const Int128 distance = excess(sites.front());
  return move_together(best, indices, magnitude(distance),
                       [&](size_t /*which*/) { return distance > 0 ? 1 : -1; });
}

bool simplify_chunks(ShrinkState& best, const Indices& group) {
  constexpr size_t kMaxChunks = 8;
  bool helped = false;
  for (size_t chunks = 1; chunks <= kMaxChunks && 2 * chunks <= group.size(); chunks *= 2) {
    for (size_t chunk = 0; chunk < chunks; ++chunk) {
      const Indices part(group.data() + chunk * group.size() / chunks,
                         group.data() + (chunk + 1) * group.size() / chunks);
      const std::vector<Leaf> sites = sites_at(best, part);
      helped |= offer_positions(best, part, [&](size_t which) { return sites[which].bounds.clamp(0); });
    }
  }
  return helped;
}

// Keeps order, equality and signs, and closes all the gaps.
bool compress(ShrinkState& best, const Indices& group) {
  const std::vector<Leaf> sites = sites_at(best, group);
  std::map<int64_t, Int128> ranks;
  int64_t least_positive = INT64_MAX;
  for (const Leaf& site : sites) {
    ranks[site.position];
    least_positive = std::min(least_positive, std::max<int64_t>(1, site.bounds.low));
  }
  Int128 next = -std::distance(ranks.begin(), ranks.lower_bound(0));
  for (auto& [position, rank] : ranks) {
    if (position > 0) next = std::max<Int128>(next, least_positive);
    rank = next++;
  }
  return offer_positions(best, group, [&](size_t which) { return ranks[sites[which].position]; });
}

bool scale_and_shift(ShrinkState& best, const Indices& group) {
  const std::vector<Leaf> sites = sites_at(best, group);
  for (const int64_t divisor : {1'000'000, 1000, 10, 2}) {
    if (offer_positions(best, group, [&](size_t which) { return sites[which].position / divisor; }))
      return true;
  }
  const auto nearest = std::ranges::min_element(
      sites, [](const Leaf& a, const Leaf& b) { return magnitude(excess(a)) < magnitude(excess(b)); });
  return nearest != sites.end() &&
         move_together(best, group, magnitude(excess(*nearest)),
                       [&](size_t /*which*/) { return excess(*nearest) > 0 ? 1 : -1; });
}

}  // namespace

bool lower_in_bulk(ShrinkState& best) {
  std::map<const Type*, size_t> group_of;
  std::vector<Indices> groups(1);  // all the numbers, and then the sites of each type
  for (size_t index = 0; const Leaf& site : best.index().leaves) {
    if (can_move(site)) {
      if (group_of.emplace(site.type, groups.size()).second) groups.emplace_back();
      groups[group_of[site.type]].push_back(index);
      if (site.type->as<Number>() != nullptr) groups.front().push_back(index);
    }
    ++index;
  }
  bool helped = false;
  for (const Indices& group : groups) {
    if (group.size() < 2 || best.exhausted()) continue;
    helped |= compress(best, group);
    helped |= simplify_chunks(best, group);
    while (scale_and_shift(best, group)) helped = true;
  }
  return helped;
}

bool lower_equals(ShrinkState& best) {
  constexpr size_t kMaxValuesTried = 30;
  std::map<std::pair<bool, int64_t>, Indices> equals;
  for (size_t index = 0; const Leaf& site : best.index().leaves) {
    if (can_move(site)) equals[{site.is_number(), site.position}].push_back(index);
    ++index;
  }
  std::erase_if(equals, [](const auto& entry) { return entry.second.size() < 2; });
  if (equals.size() > kMaxValuesTried) return false;
  bool helped = false;
  for (const auto& entry : equals) helped |= move_toward_simplest(best, entry.second);
  return helped;
}

bool lower_each(ShrinkState& best) {
  bool helped = false;
  for (size_t index = 0; index < best.index().leaves.size() && !best.exhausted(); ++index) {
    const Leaf site = best.index().leaves[index];
    if (!can_move(site)) continue;
    helped |= move_toward_simplest(best, {index}) ||
              (site.position < 0 &&
               offer_positions(best, {index}, [&](size_t /*which*/) { return -Int128{site.position}; }));
  }
  return helped;
}

bool lower_pairs(ShrinkState& best) {
  const std::vector<Leaf>& sites = best.index().leaves;
  for (size_t i = 0; i < sites.size() && !best.exhausted(); ++i) {
    for (size_t j = i + 1; j < sites.size(); ++j) {
      if (!can_move(sites[i]) || !can_move(sites[j]) || !sites[i].is_number() || !sites[j].is_number())
        continue;
      const Int128 distance = excess(sites[i]);
      const int down = distance > 0 ? 1 : -1;
      for (const int other : {down, -down}) {
        const Int128 room = other > 0 ? Int128{sites[j].position} - sites[j].bounds.low
                                      : Int128{sites[j].bounds.high} - sites[j].position;
        const Int128 most =
            std::min(magnitude(distance),
                     room + (sites[i].type != sites[j].type && other == down ? magnitude(distance) : 0));
        if (move_together(best, {i, j}, most, [&](size_t which) { return which == 0 ? down : other; }))
          return true;
      }
    }
  }
  return false;
}

}  // namespace judge::input
