#pragma once

#include "judge/infer/hints/hints.h"
#include "judge/infer/hints/words.h"

namespace judge::infer {

// Finds the picture of the input that AtCoder's statements have, and returns its values. There are none if
// the words have no such picture. It looks like this:
//
//   N M
//   A_1 A_2 ... A_N
//   u_1 v_1
//   :
//   u_M v_M
std::vector<Declaration> read_format_block(WordSpan words);

// Splits a name from its subscript. In text that has lost its subscripts, "a1" and "an" give the base "a".
std::pair<std::string, std::string> base_and_subscript(const Word& word);

}  // namespace judge::infer
