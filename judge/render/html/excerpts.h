#pragma once

#include <array>

#include "judge/core/json/json.h"
#include "judge/judgement.h"

namespace judge {

// Splits the excerpt's marked line into the text before the token that differs, that token, and the text
// after it. The middle part is empty if the token is missing.
std::array<std::string, 3> marked_parts(const Excerpt& excerpt);

// Returns the value of `lines` for the template `numbered_lines`.
Json lines_data(const Excerpt& excerpt);
// Returns the data for the template `evidence`, which shows a test's input, and the expected and actual
// output side by side.
Json evidence_data(const Evidence& evidence, bool as_class);

}  // namespace judge
