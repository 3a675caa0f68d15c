#pragma once

// The passes of the shrinker that move values toward zero and leave sizes alone. Each returns whether it
// helped.

#include "judge/search/shrink/shrink_state.h"

namespace judge::input {

// Many values at once: to their simplest, to their ranks, halved or shifted.
bool lower_in_bulk(ShrinkState& best);
// All occurrences of a value together.
bool lower_equals(ShrinkState& best);
bool lower_each(ShrinkState& best);
// Two numbers together, keeping their difference or their sum.
bool lower_pairs(ShrinkState& best);

}  // namespace judge::input
