#pragma once

// What a solution's source gives away.

#include "judge/core/input/random.h"
#include "judge/core/toolchain/sources.h"

namespace judge {

// The whole numbers above 2 that it spells out, such as 1e9 + 7 and (1 << 61) - 1, in order and each once.
std::vector<int64_t> constants_in(const Sources& sources);

// A polynomial hash. Its first letter has the highest power, unless it is `reversed`.
struct StringHash {
  int64_t base;
  int64_t modulus;
  bool reversed = false;
};

// The sets of hashes that a solution with these constants may use, the likeliest first. The empty set stands
// for any base with the wrap-around of unsigned integers.
std::vector<std::vector<StringHash>> likely_hashes(const std::vector<int64_t>& constants);

// The difference, in -1, 0 and 1, of two words on which all the hashes agree. Empty if none was found.
std::vector<int64_t> collision(const std::vector<StringHash>& hashes, input::Random& random);

}  // namespace judge
