#pragma once

#include "judge/commands/serve/contest/package.h"
#include "judge/commands/serve/contest/package_folder.h"

namespace judge::contest {

// Fills in the package's organizations, groups, teams and accounts. Throws UserError.
void read_people(PackageFolder& folder, const Yaml& contest_file, ContestPackage& package);

// The role for a type of account of the specification, DOMjudge or PC^2, in any letter case. Empty if it is
// none.
std::optional<Role> role_named(std::string_view type);

}  // namespace judge::contest
