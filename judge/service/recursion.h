#pragma once

// Finding out whether a solution passes only because the judge lifts Python's recursion limit.

#include "judge/core/evaluator/prepared_problem.h"
#include "judge/judgement.h"

namespace judge {

// Whether the solution runs with a lifted limit, and is written so that it may recurse deeply.
bool may_rely_on_lifted_recursion(const Sources& sources);

// The few passed tests on which the solution is most likely to recurse deeply.
std::vector<size_t> likely_deepest_tests(const PreparedProblem& problem,
                                         const std::vector<TestResult>& results);

// Of the results under the stock limit, the name of a test that failed because of it. Empty if there is none.
std::string find_too_deep(const std::vector<TestResult>& results);

}  // namespace judge
