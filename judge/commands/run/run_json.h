#pragma once

#include "judge/core/problem/problem.h"
#include "judge/core/sandbox/probe.h"
#include "judge/judgement.h"

namespace judge {

// Returns the document that `judge run --json` prints.
std::string run_json(const Problem& problem, const ProblemLimits& limits, Tier tier,
                     const std::vector<Judgement>& results);

}  // namespace judge
