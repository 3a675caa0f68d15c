#pragma once

#include "judge/commands/serve/contest/package.h"
#include "judge/commands/serve/contest/package_folder.h"

namespace judge::contest {

// Fills in the package's organizations, groups, teams and accounts. Throws UserError.
void read_people(PackageFolder& folder, const Yaml& contest_file, ContestPackage& package);

// Returns the role for an account type of the specification, DOMjudge or PC^2, in any letter case. Returns
// nothing for an unknown type.
std::optional<Role> role_named(std::string_view type);

}  // namespace judge::contest
