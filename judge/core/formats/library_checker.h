#pragma once

#include "judge/core/formats/package_files.h"

namespace judge {

// Loads a problem of Library Checker (judge.yosupo.jp), which is a folder with an info.toml. Throws
// UserError.
Problem load_library_checker(PackageFiles& files);

}  // namespace judge
