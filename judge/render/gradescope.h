#pragma once

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// Gradescope's results.json, with what a feedback page shows. One concealed entry would conceal the total
// too, so there is none. With no score to give it has none, which Gradescope takes for a failure of the
// autograder rather than a zero.
std::string gradescope_json(const Problem& problem, const Judgement& result);

}  // namespace judge
