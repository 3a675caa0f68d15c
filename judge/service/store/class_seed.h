#pragma once

// The secret seed and the generation that a class or contest is judged with. The store keeps them, so that
// the tests stay the same whatever becomes of the seed file beside the problem, and whichever generation is
// the newest.

#include "judge/service/store/store.h"

namespace judge {

// The problem with the store's generation and seed, if the store has results; or else with its own, which is
// drawn and saved if it has none yet.
Problem with_class_seed(Problem problem, Store& store, const Notify& notify);

// For --new-tests. The generation becomes the newest, unless the problem states one. The store takes the seed
// that is beside the problem if it had another, and else both get a fresh one.
Problem with_new_tests(Problem problem, Store& store, const Notify& notify);

// The option with which `gen` and `run` make the tests of a problem from with_class_seed(), after a space.
// Empty if they need none.
std::string seed_option(const Problem& problem, const Store& store);

}  // namespace judge
