#pragma once

#include "judge/validate/validation.h"

namespace judge {

// The problem with the inputs of one stress test as its tests, made once to be tried on many mutants. There
// are none if it does not describe its input. Throws JudgeError if the reference fails on one.
PreparedProblem case_pool(const Validation& validation);

}  // namespace judge
