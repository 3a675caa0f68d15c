#pragma once

#include "judge/core/problem/problem.h"
#include "judge/core/sandbox/probe.h"
#include "judge/judgement.h"

namespace judge {

std::string run_json(const Problem& problem, const ProblemLimits& limits, Tier tier,
                     const std::vector<Judgement>& results);

}  // namespace judge
