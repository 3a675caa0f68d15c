#pragma once

#include "judge/evaluator/engine.h"

namespace judge {

// Takes out of a package the programs that are not supported or have no toolchain here, with what depends on
// them, and leaves a notice or an obstacle for each. Throws UserError if no test is left.
void set_aside_unusable(Engine& engine, Problem& problem);

}  // namespace judge
