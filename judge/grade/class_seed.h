#pragma once

// The secret seed that a class or contest is judged with. The store keeps it, so that the tests stay the same
// whatever becomes of the seed file beside the problem.

#include "judge/grade/store.h"

namespace judge {

// The problem with the store's seed, if the store has results; or else with its own, which is drawn and saved
// if it has none yet.
Problem with_class_seed(Problem problem, Store& store, const Notify& notify);

// For --new-tests. The store takes the seed that is beside the problem if it had another, and else both get a
// fresh one.
Problem with_new_tests(Problem problem, Store& store, const Notify& notify);

// The option with which `gen` and `run` make the tests of a problem from with_class_seed(), after a space.
// Empty if they need none.
std::string seed_option(const Problem& problem, const Store& store);

}  // namespace judge
