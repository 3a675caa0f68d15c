#pragma once

#include <vector>

#include "judge/core/support/files.h"

namespace judge {

// The task types for which `judge new` has a starter problem.
inline const std::vector<std::string> kScaffolds{"batch", "grader", "output-only", "communication"};

// Writes a small working problem of one of kScaffolds into a folder, and returns the paths of its files. If
// any of those files exists, it throws UserError and writes nothing.
std::vector<fs::path> scaffold_problem(const fs::path& folder, const std::string& type);

}  // namespace judge
