#pragma once

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// Adds a note to the judgement for each option of `judge run` that the solution seems to need, such as
// --ignore-case or --input-file.
void suggest_flags(const Problem& problem, const Sources& sources, Judgement& judgement);

}  // namespace judge
