#pragma once

#include "judge/formats/package_files.h"

namespace judge {

// Loads the judge's own format, which docs/problem-files.md describes. Throws UserError.
// With an archive, it can name no file outside that.
Problem load_problem_yaml(const fs::path& file, const std::shared_ptr<const Package>& archive = nullptr);

// Adds to a package what its folder judge/ says in that format: the input, the function, and more solutions.
void add_supplement(PackageFiles& files, Problem& problem);

}  // namespace judge
