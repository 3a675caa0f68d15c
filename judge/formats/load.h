#pragma once

#include "judge/problem/problem.h"

namespace judge {

// Loads a problem given as a file, a folder or the name of a bundled one. Throws UserError.
Problem load_problem(const std::string& argument);

// In alphabetical order.
std::vector<std::string> bundled_problem_names();
fs::path bundled_problem_file(const std::string& name);

}  // namespace judge
