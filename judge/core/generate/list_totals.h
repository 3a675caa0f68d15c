#pragma once

// Conditions such as `sum(a) == k` or `count(a, x) <= k`. Redrawing a list would rarely meet them, so the
// generator draws the list and then adjusts its items.

#include <functional>

#include "judge/core/input/random.h"

namespace judge::input {

// A requirement that the sum of a list, or the number of times that a value occurs in it, lies within
// `bounds`.
struct ListTotal {
  Slot list = 0;
  // The value to count. It is empty if the requirement is on the sum.
  std::optional<Value> counted;
  Bounds bounds;
};

// Returns the requirement that the condition states, if it compares sum(a) or count(a, x) with a number that
// does not depend on a.
std::optional<ListTotal> total_asked_by(const Expression& condition, const Environment& environment);

// Changes the items until their sum is within `wanted`, or as close as `range`, the bounds of each item,
// allows. Each item moves in proportion to its distance from the bound, so the list roughly keeps its shape.
void adjust_sum(std::vector<Value>& items, Bounds range, Bounds wanted);

// Replaces random items until the count is within the total's bounds, or as close as possible. `draw_other`
// returns a value other than the counted one, if there is any.
void adjust_count(std::vector<Value>& items, const ListTotal& total,
                  const std::function<std::optional<Value>()>& draw_other, Random& random);

}  // namespace judge::input
