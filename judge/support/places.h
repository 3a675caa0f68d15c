#pragma once

// Where the judge finds its own files and the user's.

#include <optional>
#include <string>

#include "judge/support/files.h"

namespace judge {

// The variable's value, unless it is unset or empty.
std::optional<std::string> environment_variable(const char* name);

// PREFIX/share/judge, for a program that runs from PREFIX/bin.
fs::path share_folder();
fs::path launcher_program();

// Changes whenever the running program is replaced, so that what one release has worked out is not taken for
// that of another.
const std::string& program_identity();

std::string host_name();

fs::path home_folder();
fs::path cache_folder();
fs::path config_folder();

}  // namespace judge
