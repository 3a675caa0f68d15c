#pragma once

#include <array>

#include "judge/core/json/json.h"
#include "judge/judgement.h"

namespace judge {

// The excerpt's marked line, cut around the token that differs. A token that is missing is empty.
std::array<std::string, 3> marked_parts(const Excerpt& excerpt);

// For the template `numbered_lines`, as its `lines`.
Json lines_data(const Excerpt& excerpt);
// For the template `evidence`: the input, and the outputs side by side.
Json evidence_data(const Evidence& evidence, bool as_class);

}  // namespace judge
