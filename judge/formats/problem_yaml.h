#pragma once

#include "judge/problem/problem.h"

namespace judge {

// Loads the judge's own format, which docs/problem-files.md describes. Throws UserError.
Problem load_problem_yaml(const fs::path& file);

}  // namespace judge
