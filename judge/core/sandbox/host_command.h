#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/core/support/files.h"

namespace judge {

// Runs one of the user's own tools with no sandbox, in the root folder, and returns what it printed; empty if
// it fails or hangs. Only for asking a version manager where a toolchain is: never for a submitted program.
std::optional<std::string> run_on_host(const fs::path& program, const std::vector<std::string>& arguments);

}  // namespace judge
