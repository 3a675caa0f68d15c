#pragma once

#include "judge/evaluator/evaluator.h"

namespace judge {

// A test that the solution has passed only because Python's recursion limit is lifted; empty if none is
// found. Only a solution that may recurse is run again, and only on the tests on which it used the most
// memory.
std::string find_too_deep(Evaluator& evaluator, const PreparedProblem& problem, const Sources& sources,
                          const std::vector<TestResult>& results, Priority priority);

}  // namespace judge
