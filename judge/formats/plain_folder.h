#pragma once

#include "judge/formats/package_files.h"

namespace judge {

// The folder that holds its .in files: itself, or its test or tests folder. Empty if none does.
std::optional<fs::path> folder_of_plain_tests(const fs::path& folder);

// A folder of .in files with their .out or .ans files. Throws UserError.
Problem load_plain_folder(PackageFiles& files);

}  // namespace judge
