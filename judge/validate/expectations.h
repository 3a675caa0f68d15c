#pragma once

#include "judge/evaluator/judgement.h"

namespace judge {

// How a result falls short of what was expected, as a clause such as "it gets AC"; empty if it does not.
std::optional<std::string> shortfall(const KnownSolution& known, const Judgement& result);

}  // namespace judge
