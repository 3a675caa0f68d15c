#pragma once

// Builds attacks on the string hashes that the constants in a solution's source suggest.

#include "judge/core/input/random.h"

namespace judge {

// A polynomial string hash. A word's first letter gets the highest power of the base, or with `reversed` the
// lowest.
struct StringHash {
  int64_t base;
  int64_t modulus;
  bool reversed = false;
};

// Guesses which hashes a solution with these constants uses, the likeliest guess first. Each guess is a set
// of hashes that are used together. The empty set stands for any base with the wrap-around of unsigned
// integers.
std::vector<std::vector<StringHash>> likely_hashes(const std::vector<int64_t>& constants);

// Finds two words that collide under all the hashes, and returns their difference letter by letter, as -1, 0
// or 1. The result is empty if no collision was found.
std::vector<int64_t> collision(const std::vector<StringHash>& hashes, input::Random& random);

}  // namespace judge
