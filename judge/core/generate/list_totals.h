#pragma once

// Conditions on the sum of a list, or on how often a value is in it, which are met by adjusting the list.

#include <functional>

#include "judge/core/input/random.h"

namespace judge::input {

struct ListTotal {
  Slot list = 0;
  std::optional<Value> counted;  // none for the sum
  Bounds bounds;
};

// What the condition asks, if it compares sum(a) or count(a, x) with something that does not depend on a.
std::optional<ListTotal> total_asked_by(const Expression& condition, const Environment& environment);

// Moves numbers within `range`, each in proportion to its room, until their sum is in `wanted` or can go no
// further.
void adjust_sum(std::vector<Value>& items, Bounds range, Bounds wanted);

// Replaces random items until the count is as wanted or can go no further. `other` draws a value that is not
// counted.
void adjust_count(std::vector<Value>& items, const ListTotal& total,
                  const std::function<std::optional<Value>()>& other, Random& random);

}  // namespace judge::input
