#pragma once

#include "judge/core/formats/package_files.h"

namespace judge {

// Returns whether the folder has test files directly in it, or in a subfolder with a name such as tests or
// input.
bool holds_plain_tests(const fs::path& folder);

// Makes a problem of all the inputs in and below a folder, with their answers. Throws UserError.
Problem load_plain_folder(PackageFiles& files);

}  // namespace judge
