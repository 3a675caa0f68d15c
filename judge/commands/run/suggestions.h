#pragma once

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// Adds a note for each flag of `run` that the solution seems to need.
void suggest_flags(const Problem& problem, const Sources& sources, Judgement& judgement);

}  // namespace judge
