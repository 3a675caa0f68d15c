#pragma once

#include "judge/core/problem/problem.h"

namespace judge {

// Loads a problem in any format. The argument is a file, a folder, a zip or the name of a bundled problem.
// Throws UserError.
Problem load_problem(const std::string& argument);

// Returns whether the folder is laid out as a package in another judge's format.
bool has_package_layout(const fs::path& folder);
// Returns whether the folder has a problem file or is a package. A plain folder of tests does not count.
bool is_declared_problem(const fs::path& folder);

// Returns the problems below the argument, if it is a folder that holds problems. Otherwise returns just the
// argument.
std::vector<std::string> find_problems(const std::string& argument);

// Returns the file of the package's solution with this name, such as accepted/a.cc. Returns `path` unchanged
// if it exists or names no such solution.
fs::path find_solution(const Problem& problem, const std::string& path);

// Returns the names of the problems that are installed with the judge, in alphabetical order.
std::vector<std::string> bundled_problem_names();
fs::path bundled_problem_file(const std::string& name);

}  // namespace judge
