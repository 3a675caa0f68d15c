#pragma once

// The shrinker turns a failing input into a simpler one that still fails.
//
// It works on the typed value of the input, not on its bytes. Deleting bytes would almost always break a
// count, an index or a constraint. Instead, a pass proposes an Edit, such as "remove items 3 to 5 of whatever
// n counts" or "set this number to 0", and rebuild() carries that edit through everything that depends on it.
//
// A pass does not have to be right. Every candidate goes through ShrinkState, which keeps it only if it is
// valid, strictly simpler than the best input so far, and still fails. So the result is always a valid
// failing input, and shrinking ends, because no input can get simpler for ever.
//
// The passes are ordered from cheap to costly. After any success, the shrinker starts again from the first
// pass, since a smaller input makes every later pass cheaper. It stops when no pass helps, which makes the
// result a local minimum.
//
// To add a pass, write a function that offers candidates to the ShrinkState and returns whether one was kept,
// and add it to the list in shrink(). Use no randomness but the seeded Random there, so that a result can be
// repeated. A new type of the input language needs only a case in rebuild.cpp.

#include "judge/search/shrink/shrink_state.h"

namespace judge::input {

// Simplifies the state's input until no pass helps or its effort is used up. The steps depend only on the
// description, the input and the results of the failure test.
void shrink(ShrinkState& state);

}  // namespace judge::input
