#pragma once

// Fingerprints of source code, by winnowing (Schleimer, Wilkerson and Aiken, 2003) over runs of tokens.
// Names, comments, strings and layout do not change them.

#include "judge/core/toolchain/language.h"

namespace judge {

struct KGramHash {
  uint64_t hash = 0;
  // Of its run, in the source.
  size_t begin = 0;
  size_t end = 0;
};

// One for each run of tokens, in order.
std::vector<KGramHash> hash_k_grams(std::string_view source, const Language& language);

// The least of every few in a row. Two sources that share a long enough stretch share one of these in it.
std::vector<KGramHash> winnow(const std::vector<KGramHash>& runs);

}  // namespace judge
