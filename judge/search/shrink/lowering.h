#pragma once

// These passes of the shrinker move values toward zero, and leave the sizes alone. Each returns whether it
// found a simpler failing input.

#include "judge/search/shrink/shrink_state.h"

namespace judge::input {

// Changes many values at once. It replaces them by their ranks, sets them to their simplest values, divides
// them, or shifts them all by the same amount.
bool lower_in_bulk(ShrinkState& state);
// Lowers all occurrences of a value together, for a failure that depends on their being equal.
bool lower_equals(ShrinkState& state);
// Lowers one value at a time.
bool lower_each(ShrinkState& state);
// Changes two numbers together, so that their difference or their sum stays the same.
bool lower_pairs(ShrinkState& state);

}  // namespace judge::input
