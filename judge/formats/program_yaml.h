#pragma once

#include "judge/problem/problem.h"
#include "judge/support/yaml.h"

namespace judge {

// A path, or a mapping with `source`, `language` and any of `more_keys`. Of those it reads `args`,
// `protocol`, `out_of` and `prefixes`. Throws UserError.
ProgramFile read_program(const Yaml& node, const Problem& problem, std::vector<std::string> more_keys = {});

// A program's arguments: a list, or words separated by spaces.
std::vector<std::string> read_arguments(const Yaml& node);

}  // namespace judge
