#pragma once

#include "judge/commands/serve/contest/package.h"
#include "judge/commands/serve/contest/package_folder.h"

namespace judge::contest {

// Fills in the package's problems: those that problems.yaml, problemset.yaml or `contest_file` lists, or else
// all that are found. Throws UserError.
void read_problems(PackageFolder& folder, const Yaml& contest_file, ContestPackage& package);

// Entries for problems that no file lists, with ids made of their names.
std::vector<ProblemEntry> entries_for(const std::vector<std::string>& paths);

}  // namespace judge::contest
