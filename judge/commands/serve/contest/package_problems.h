#pragma once

#include "judge/commands/serve/contest/package.h"
#include "judge/commands/serve/contest/package_folder.h"

namespace judge::contest {

// Fills in the package's problems from the list in problems.yaml, problemset.yaml or `contest_file`. Without
// a list, it takes every problem that it finds in the folder. Throws UserError.
void read_problems(PackageFolder& folder, const Yaml& contest_file, ContestPackage& package);

// Returns entries for problems that no file lists. Their ids are made from their file names, and their labels
// are A, B, C and so on.
std::vector<ProblemEntry> entries_for(const std::vector<std::string>& paths);

}  // namespace judge::contest
