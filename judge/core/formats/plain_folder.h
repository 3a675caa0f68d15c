#pragma once

#include "judge/core/formats/package_files.h"

namespace judge {

// Whether it has tests of its own: in it, or in a folder whose name says so, such as tests or input.
bool holds_plain_tests(const fs::path& folder);

// All the inputs in and below a folder, with their answers. Throws UserError.
Problem load_plain_folder(PackageFiles& files);

}  // namespace judge
