#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/core/support/files.h"

namespace judge {

// Runs one of the user's installed tools without a sandbox, in the root folder, and returns what it printed.
// Returns nullopt if the tool fails or hangs. Use this only for trusted tools, such as a version manager or
// the dynamic loader, and never for a submitted program.
std::optional<std::string> run_on_host(const fs::path& program, const std::vector<std::string>& arguments);

}  // namespace judge
