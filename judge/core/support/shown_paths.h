#pragma once

// Keeps temporary folders out of messages. For example, a file unpacked to FOLDER/x.zip/a is shown to the
// user as x.zip/a.

#include "judge/core/support/files.h"

namespace judge {

// Makes without_hidden_prefixes() remove this folder from paths, for the rest of the process. It is
// thread-safe.
void hide_path_prefix(const fs::path& folder);

// Returns the text with every folder that was given to hide_path_prefix() removed from the paths in it.
std::string without_hidden_prefixes(std::string_view text);

}  // namespace judge
