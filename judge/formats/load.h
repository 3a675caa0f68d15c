#pragma once

#include "judge/problem/problem.h"

namespace judge {

// Loads a problem given as a file, a folder or the name of a bundled one. Throws UserError.
Problem load_problem(const std::string& argument);

// The argument itself, unless it is a folder that holds problems rather than being one.
std::vector<std::string> find_problems(const std::string& argument);

// In alphabetical order.
std::vector<std::string> bundled_problem_names();
fs::path bundled_problem_file(const std::string& name);

}  // namespace judge
