#pragma once

// Making do with what a package has, on this machine.

#include "judge/evaluator/evaluator.h"

namespace judge {

// Takes out of a package the programs that are not supported or have no toolchain here, with what depends on
// them, and leaves a notice or an obstacle for each. Throws UserError if no test is left.
void set_aside_unusable(Evaluator& evaluator, Problem& problem);

// Makes an accepted solution that can be built here the reference, if a package has none.
void borrow_reference(Evaluator& evaluator, Problem& problem);

}  // namespace judge
