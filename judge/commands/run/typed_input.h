#pragma once

// Runs a solution on input that the user types while it runs.

#include "judge/core/evaluator/runner.h"
#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// A callback that receives a solution's output and standard error as they are written.
using Terminal = std::function<void(std::string_view output, std::string_view diagnostics)>;

// Runs the solution on the calling thread's core, and forwards standard input to it as it is typed. Time
// spent waiting for input is not limited. A run that ends normally gets the verdict `accepted`.
TestResult run_at_terminal(Invocation solution, const Terminal& terminal);

}  // namespace judge
