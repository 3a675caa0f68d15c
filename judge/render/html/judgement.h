#pragma once

#include "judge/core/evaluator/prepared_problem.h"
#include "judge/core/json/json.h"
#include "judge/judgement.h"

namespace judge {

// Returns the data for the template `verdict`, which shows a verdict as a badge.
Json badge_data(Verdict verdict);

// Returns the data for the template `judgement`, which shows either the compiler's message, or the tests and
// the evidence of each failure. Nothing in `result` is hidden, so use disclosed() first for a submitter's
// page. `result` must have an entry for each of the problem's tests.
Json judgement_data(const PreparedProblem& problem, const Judgement& result, bool shows_points = true);

// Returns the data for the template `failure`, which shows one failed test.
Json failure_data(const std::string& heading, const TestResult& test, bool as_class);
// Returns the data for the template `failure` for a small failing input, with only what the submitter may
// see.
Json counterexample_data(const Problem& problem, TestResult failure, bool as_class);

}  // namespace judge
