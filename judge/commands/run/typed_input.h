#pragma once

// A solution on an input that is typed while it runs, on the caller's core. A run that ends well is
// `accepted`.

#include "judge/core/evaluator/runner.h"
#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// Takes what a solution writes, as it comes.
using Terminal = std::function<void(std::string_view output, std::string_view diagnostics)>;

// Passes standard input on as it is typed. The time spent waiting for it has no limit.
TestResult run_at_terminal(Invocation solution, const Terminal& terminal);

}  // namespace judge
