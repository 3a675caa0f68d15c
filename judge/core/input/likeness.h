#pragma once

// A list or string with the option `like=` is a copy of an earlier one, with a limited number of changes. A
// change replaces an item. If the two lengths differ, the extra items may be anywhere in the longer list, and
// each counts as a change too. With `shuffled`, the order of the items does not matter.

#include "judge/core/input/random.h"

namespace judge::input {

// Returns whether `items` is a copy of the source with no more changes than are allowed. Throws
// EvaluationError.
bool is_alike(const Likeness& likeness, std::span<const Value> items, const Environment& environment);

// Returns the lengths that a copy can have. Throws EvaluationError.
Bounds lengths_of(const Likeness& likeness, const Environment& environment);

// Overwrites random items with the source's, until the items are a copy with at most `changes` changes, or
// with as few as their number allows.
void make_alike(const Likeness& likeness, std::vector<Value>& items, int64_t changes,
                const Environment& environment, Random& random);

}  // namespace judge::input
