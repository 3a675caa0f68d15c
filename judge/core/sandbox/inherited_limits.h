#pragma once

// The judge inherits resource limits from its parent, such as a shell's `ulimit`, and they would also
// restrict the programs that it runs.

#include <string>
#include <vector>

#include "judge/core/support/units.h"

namespace judge {

// Raises this process's inherited resource limits as far as it is allowed to. Returns a warning for each
// limit that could still affect a verdict.
std::vector<std::string> lift_inherited_limits();

// Returns the maximum stack size that a program can be given, which is this process's hard limit.
Size stack_ceiling();

}  // namespace judge
