#pragma once

#include <vector>

#include "judge/core/support/files.h"

namespace judge {

inline const std::vector<std::string> kScaffolds{"batch", "grader", "output-only", "communication"};

// Writes a small working problem into a folder, and returns its files. Throws UserError, having written
// nothing, if any of them exists.
std::vector<fs::path> scaffold_problem(const fs::path& folder, const std::string& type);

}  // namespace judge
