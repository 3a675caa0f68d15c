#pragma once

#include "judge/core/support/yaml.h"

namespace judge {

// Reads a TOML file of up to 64 KiB into Yaml nodes, so that its values have locations and the same
// accessors. Numbers and booleans become plain scalars, and strings become quoted scalars. Throws UserError.
Yaml load_toml(const fs::path& file);

}  // namespace judge
