#pragma once

// Makes strings of the words of a style (Style::words), such as a word that the statement asks about. Random
// letters would hardly ever spell one.

#include "judge/core/generate/distribution.h"

namespace judge::input {

// Returns the positions in `letters` of a string that is made of the words: one word alone, repeated, nested
// in itself or cut into pieces, and often with one letter changed. The string has the preferred length,
// unless it is a single word of another length that `lengths` allows. Returns nothing if the letters spell no
// word.
std::optional<SortKeys> spell(const std::vector<std::string>& words, const Choice& letters, Bounds lengths,
                              int64_t preferred_length, Random& random);

}  // namespace judge::input
