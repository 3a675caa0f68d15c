#pragma once

// The passes of the shrinker that move values toward zero and leave sizes alone. Each returns whether it
// helped.

#include "judge/search/shrink/candidates.h"

namespace judge::input {

// Many values at once: to their simplest, to their ranks, halved or shifted.
bool lower_in_bulk(Candidates& best);
// All occurrences of a value together.
bool lower_equals(Candidates& best);
bool lower_each(Candidates& best);
// Two numbers together, keeping their difference or their sum.
bool lower_pairs(Candidates& best);

}  // namespace judge::input
