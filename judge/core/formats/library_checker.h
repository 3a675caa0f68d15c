#pragma once

#include "judge/core/formats/package_files.h"

namespace judge {

// A problem of Library Checker: a folder with an info.toml. Throws UserError.
Problem load_library_checker(PackageFiles& files);

}  // namespace judge
