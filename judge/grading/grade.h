#pragma once

#include "judge/grading/test_set.h"
#include "judge/grading/trial.h"

namespace judge {

// Runs the tests in parallel. Unless `all`, those that can change neither verdict nor score are skipped. The
// verdicts do not depend on the number of workers.
std::vector<TestResult> run_tests(const Trial& trial, const std::vector<Test>& tests, bool all,
                                  const std::string& activity);

// Fills in the verdict, score and message that follow from `result.tests`.
void summarize(const Problem& problem, const std::vector<Test>& tests, SolutionResult& result);

}  // namespace judge
