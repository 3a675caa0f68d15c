#pragma once

// Locates the judge's installed files and the user's folders.

#include <optional>
#include <string>

#include "judge/core/support/files.h"

namespace judge {

// Returns the value of an environment variable, or nullopt if it is unset or empty.
std::optional<std::string> environment_variable(const char* name);

// Returns PREFIX/share/judge. PREFIX is derived from the path of the judge's loaded core library, so an
// installation can be moved.
fs::path share_folder();
// Returns PREFIX/libexec/judge/judge-NAME, where `name` is a command's name, "launcher" or "checktestdata".
fs::path installed_program(const std::string& name);

// Returns a string that changes whenever the core library is replaced. Cache keys include it, so that one
// build of the judge does not reuse what another build computed.
const std::string& program_identity();

std::string host_name();

fs::path home_folder();
// The judge's cache and config folders follow the XDG specification. They default to ~/.cache/judge and
// ~/.config/judge.
fs::path cache_folder();
fs::path config_folder();

}  // namespace judge
