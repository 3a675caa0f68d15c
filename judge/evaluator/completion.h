#pragma once

// What a package leaves to be worked out by running its solutions.

#include "judge/evaluator/engine.h"

namespace judge {

// Sets a time limit that the problem does not state, from the solutions that have to meet it. The result is
// cached, so that verdicts do not change from one run to the next.
void derive_time_limit(Engine& engine, Problem& problem);

// Makes an accepted solution that can be built here the reference, if the problem has none.
void borrow_reference(Engine& engine, Problem& problem);

}  // namespace judge
