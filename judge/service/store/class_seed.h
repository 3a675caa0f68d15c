#pragma once

// These functions manage the secret seed and the generation (the version of the test generator) that a class
// or a contest is judged with. The result store keeps both, so that the tests stay the same even if the seed
// file beside the problem changes or a newer generation is released.

#include "judge/service/store/store.h"

namespace judge {

// Returns the problem with the store's generation and seed, if the store has results. Otherwise the problem
// keeps its generation and seed, and a seed is drawn and saved if it has none yet.
Problem with_class_seed(Problem problem, Store& store, const Notify& notify);

// Implements --new-tests. The generation becomes the newest, unless the problem states one. If the seed file
// beside the problem differs from the store's seed, the store adopts it. Otherwise both get a fresh seed.
Problem with_new_tests(Problem problem, Store& store, const Notify& notify);

// Returns the command-line option, with a leading space, that makes `judge gen` and `judge run` reproduce the
// tests of a problem from with_class_seed(). Returns an empty string if they need no option.
std::string seed_option(const Problem& problem, const Store& store);

}  // namespace judge
