#pragma once

#include "judge/core/problem/problem.h"

namespace judge {

// How a group's points follow from its tests, in sentences.
std::string scoring_rule(const Problem& problem, size_t group, double max_score);

}  // namespace judge
