#pragma once

// A solution on an input that has no answer, on the caller's core. A run that ends well is `accepted`.

#include "judge/evaluator/judgement.h"
#include "judge/evaluator/runner.h"

namespace judge {

// The input is written or stored, and need not keep to the problem's constraints unless a method is to be
// called with it. Throws UserError.
TestResult run_on_input(const Call& solution, const Problem& problem, const PlannedTest& input);

// Takes what a solution writes, as it comes.
using Terminal = std::function<void(std::string_view output, std::string_view diagnostics)>;

// Passes standard input on as it is typed. The time spent waiting for it has no limit.
TestResult run_at_terminal(Call solution, const Terminal& terminal);

}  // namespace judge
