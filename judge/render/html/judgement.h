#pragma once

#include "judge/core/evaluator/prepared_problem.h"
#include "judge/core/json/json.h"
#include "judge/judgement.h"

namespace judge {

// For the template `verdict`.
Json badge_data(Verdict verdict);

// For the template `judgement`: the compiler's message, or the tests and the evidence of each failure. It
// shows all that `result` holds, which has an entry for each of the problem's tests.
Json judgement_data(const PreparedProblem& problem, const Judgement& result, bool shows_points = true);

// For the template `failure`.
Json failure_data(const std::string& heading, const TestResult& test, bool as_class);
// The same, with only as much as the one who submitted may see.
Json counterexample_data(const Problem& problem, TestResult failure, bool as_class);

}  // namespace judge
