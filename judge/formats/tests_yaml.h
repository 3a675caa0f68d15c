#pragma once

#include "judge/problem/problem.h"
#include "judge/support/yaml.h"

namespace judge {

// Adds the groups and tests of a problem file: its examples, the files in tests/, and its plan. The problem's
// input and reference must have been read. Throws UserError.
void read_tests(const Yaml& root, Problem& problem);

}  // namespace judge
