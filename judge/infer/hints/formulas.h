#pragma once

// Parses the formulas in a statement, which stand among its words with nothing to mark where they end.

#include "judge/infer/hints/hints.h"
#include "judge/infer/hints/words.h"

namespace judge::infer {

// Parses the longest term that starts at `position`, and moves `position` past it. If no term starts there,
// it returns nothing and leaves `position` alone.
std::optional<Term> parse_term(WordSpan words, size_t& position);

// Parses a subscript such as "N-1" or "2n".
std::optional<Term> parse_subscript(const std::string& subscript);

// Returns the number of items from the subscript `first` to the subscript `last`, so "0" and "N-1" give N.
std::optional<Term> count_between(const std::string& first, const std::string& last);

// Parses comparisons that start at `position`, such as "1 <= l <= r <= n, 0 <= x, y < 10^9", and moves
// `position` past them. It returns one relation for each pair of neighbouring terms, or none if no comparison
// starts there.
std::vector<Relation> parse_comparisons(WordSpan words, size_t& position);

// Returns the term with each number such as 105 or 1018 read as the power of ten that it was before a browser
// dropped its superscript.
Term with_restored_powers(Term term);

}  // namespace judge::infer
