#pragma once

// Wrong solutions go wrong on the rare kinds of answer, and where one kind turns into another. This file
// makes inputs of those two sorts. It asks only the reference, so an input does not depend on the solution or
// on the other cases of a search.

#include <functional>

#include "judge/core/input/description.h"
#include "judge/core/input/random.h"
#include "judge/core/support/blob.h"

namespace judge {

// Returns a hash of the kinds of an answer's lines. A line's kind is its first word, unless that is a number.
// The kinds of numbers are -1, 0, and all others.
uint64_t kind_of_answer(std::string_view answer);

// Returns the answer to an input, or nothing if the input is invalid or cannot be answered.
using Answerer = std::function<std::optional<Blob>(const Blob& input)>;

// Draws a few inputs in search of a kind of answer that the first does not have. Then it changes one value
// until the kind changes, and bisects that value. If the answers are all ordinary numbers, it looks for where
// the number changes instead, which is where a root or a quotient is rounded. Returns an input on either side
// of that boundary, or else the input that it got to.
Blob seek_answer(const input::Description& description, const std::function<Blob()>& draw,
                 const Answerer& answer_to, input::Random& random);

}  // namespace judge
