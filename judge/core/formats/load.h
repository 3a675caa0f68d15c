#pragma once

#include "judge/core/problem/problem.h"

namespace judge {

// Loads a problem given as a file, a folder, a zip or the name of a bundled one, in any format. Throws
// UserError.
Problem load_problem(const std::string& argument);

// Whether the folder is laid out as a package in another judge's format.
bool has_package_layout(const fs::path& folder);
// Whether it is that, or has a problem file.
bool is_declared_problem(const fs::path& folder);

// The argument itself, unless it is a folder that holds problems rather than being one.
std::vector<std::string> find_problems(const std::string& argument);

// The path itself, unless nothing is there and it names one of a package's solutions, such as accepted/a.cc.
fs::path find_solution(const Problem& problem, const std::string& path);

// In alphabetical order.
std::vector<std::string> bundled_problem_names();
fs::path bundled_problem_file(const std::string& name);

}  // namespace judge
