#pragma once

#include "judge/problem/problem.h"

namespace judge {

// Adds the solutions in the folders of `top`, each expected to get the verdict of its folder.
void add_known_solutions(Problem& problem, const fs::path& top);

}  // namespace judge
