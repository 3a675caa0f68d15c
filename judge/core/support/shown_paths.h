#pragma once

// A file unpacked to FOLDER/x.zip/a is shown to the user as x.zip/a.

#include "judge/core/support/files.h"

namespace judge {

// From now on, for the whole process. Safe for several threads.
void hide_path_prefix(const fs::path& folder);

// The text with every such folder taken off the paths in it.
std::string without_hidden_prefixes(std::string_view text);

}  // namespace judge
