#pragma once

#include "judge/core/support/yaml.h"

namespace judge {

// A TOML file of up to 64 KiB, as the same values that know their place. Numbers and booleans become plain
// text, and strings quoted text. Throws UserError.
Yaml load_toml(const fs::path& file);

}  // namespace judge
