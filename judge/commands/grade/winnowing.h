#pragma once

// Computes fingerprints of source code by winnowing (Schleimer, Wilkerson and Aiken, 2003), the method of
// MOSS. similarity.h uses them to find copies.
//
// The source is first normalised, to undo the usual disguises. Comments, layout, imports, braces and
// modifiers are dropped, all strings become one symbol, and so do all built-in number types. Each sequence of
// 10 consecutive symbols, called a k-gram, is then hashed. A name enters the hash only by its distance to the
// previous use of that name within the k-gram. Renaming variables thus changes nothing, but `a[i] = a[j]`
// still differs from `a[i] = b[i]`.
//
// Winnowing then keeps the smallest hash in every window of 3 consecutive k-grams, and those hashes are the
// fingerprints. The choice depends only on what is in the window. So two sources that share a passage of at
// least 12 symbols share a fingerprint in it, wherever the passage lies in each source.
//
// One table in winnowing.cpp classifies the words of all languages. To support another language better, add
// its keywords, types and modifiers there.

#include "judge/core/toolchain/language.h"

namespace judge {

// The hash of one k-gram, which is a sequence of consecutive tokens of a source.
struct KGramHash {
  uint64_t hash = 0;
  // The k-gram's range of byte offsets in the source, [begin, end).
  size_t begin = 0;
  size_t end = 0;
};

// Returns the hash of every k-gram in the source, in order. A source with fewer tokens than a k-gram has
// none.
std::vector<KGramHash> hash_k_grams(std::string_view source, const Language& language);

// Selects the fingerprints among a source's k-grams: the smallest hash in each window of consecutive k-grams.
std::vector<KGramHash> winnow(const std::vector<KGramHash>& k_grams);

}  // namespace judge
