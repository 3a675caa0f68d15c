#pragma once

// Where the judge finds its own files and the user's.

#include <optional>
#include <string>

#include "judge/core/support/files.h"

namespace judge {

// The variable's value, unless it is unset or empty.
std::optional<std::string> environment_variable(const char* name);

// PREFIX/share/judge. The prefix is found from where the judge's core library was loaded, so an installation
// can be moved.
fs::path share_folder();
// The program of a command, or "launcher".
fs::path installed_program(const std::string& name);

// Changes whenever the core library is replaced, so that what one release has worked out is not taken for
// that of another.
const std::string& program_identity();

std::string host_name();

fs::path home_folder();
fs::path cache_folder();
fs::path config_folder();

}  // namespace judge
