#pragma once

#include "judge/support/cache.h"
#include "judge/support/yaml.h"

namespace judge {

// As load_yaml(), for a file that every command reads. Parsing it would be a third of the time to a first
// verdict.
Yaml load_yaml(const fs::path& path, Cache& cache);

}  // namespace judge
