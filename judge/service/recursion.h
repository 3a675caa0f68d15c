#pragma once

// These functions find out whether a solution passes only because the judge lifts Python's recursion limit.

#include "judge/core/evaluator/prepared_problem.h"
#include "judge/judgement.h"

namespace judge {

// Returns whether the solution runs with a lifted recursion limit and its source suggests deep recursion.
bool may_rely_on_lifted_recursion(const Sources& sources);

// Returns the indices of the few passed tests on which the solution is most likely to recurse deeply.
std::vector<size_t> likely_deepest_tests(const PreparedProblem& problem,
                                         const std::vector<TestResult>& results);

// Takes the results of a run under the stock recursion limit, and returns the name of a test that failed
// because of the limit. Returns an empty string if there is none.
std::string find_too_deep(const std::vector<TestResult>& results);

}  // namespace judge
