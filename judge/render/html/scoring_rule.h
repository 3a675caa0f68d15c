#pragma once

#include "judge/core/problem/problem.h"

namespace judge {

// Explains to a contestant, in English sentences, how a group's points follow from its tests.
std::string scoring_rule(const Problem& problem, size_t group, double max_score);

}  // namespace judge
