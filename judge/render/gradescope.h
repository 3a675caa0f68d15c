#pragma once

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// Returns Gradescope's results.json, with the same information as a feedback page. Every entry is visible,
// because Gradescope hides the total score if any entry is hidden. If the result has no score, the file has
// none either, which Gradescope treats as a failure of the autograder rather than as a zero.
std::string gradescope_json(const Problem& problem, const Judgement& result);

}  // namespace judge
