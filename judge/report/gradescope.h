#pragma once

#include "judge/evaluator/judgement.h"
#include "judge/problem/problem.h"

namespace judge {

// Gradescope's results.json. Students see what a feedback page shows, and instructors everything. With no
// score to give it has none, which Gradescope takes for a failure of the autograder rather than a zero.
std::string gradescope_json(const Problem& problem, const Judgement& result);

}  // namespace judge
