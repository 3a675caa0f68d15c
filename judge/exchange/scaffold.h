#pragma once

#include <vector>

#include "judge/support/files.h"

namespace judge {

// Writes a small working problem into a folder, and returns its files. Throws UserError, having written
// nothing, if any of them exists.
std::vector<fs::path> scaffold_problem(const fs::path& folder);

}  // namespace judge
