#pragma once

#include "judge/problem/problem.h"

namespace judge {

// Adds the solutions under solutions/ beside a problem file, each expected to get the verdict of its folder.
void add_known_solutions(Problem& problem);

}  // namespace judge
