#pragma once

#include "judge/evaluator/results.h"

namespace judge {

// How a result falls short of what was expected, as a clause such as "it gets AC"; empty if it does not.
std::optional<std::string> shortfall(const KnownSolution& known, const SolutionResult& result);

}  // namespace judge
