#pragma once

// Resource limits that the judge got from its parent, such as a shell's `ulimit`, also bind its programs.

#include <string>
#include <vector>

#include "judge/core/support/units.h"

namespace judge {

// Raises them as far as is allowed. Returns a warning for each that could still decide a verdict.
std::vector<std::string> lift_inherited_limits();

// The most stack that a program can be given.
Size stack_ceiling();

}  // namespace judge
