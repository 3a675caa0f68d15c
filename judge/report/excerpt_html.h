#pragma once

#include <array>

#include "judge/evaluator/judgement.h"

namespace judge {

// Its marked line, cut around the token that differs. A token that is missing is empty.
std::array<std::string, 3> marked_parts(const Excerpt& excerpt);

std::string numbered_html(const Excerpt& excerpt);

// The input, and the outputs side by side.
std::string evidence_html(const Evidence& evidence, bool as_class);

}  // namespace judge
