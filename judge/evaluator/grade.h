#pragma once

#include "judge/evaluator/test_set.h"
#include "judge/evaluator/trial.h"

namespace judge {

// With no result recorded yet.
std::unique_ptr<Scorer> fresh_standing(const Problem& problem, const std::vector<Test>& tests);
Mark mark_of(const TestResult& result);

// A fault of the judge or the problem is the verdict JE.
TestResult run_test(const Trial& trial, size_t worker, const Test& test);
// For a result near the time limit, when nothing else is running.
void run_again(const Trial& trial, size_t worker, const Test& test, TestResult& result);

// Whether the notes of its build may explain how it failed.
bool calls_for_notes(const SolutionResult& result, bool looks_like_class);

// Fills in the verdict, score and message that follow from `result.tests`.
void summarize(const Problem& problem, const std::vector<Test>& tests, SolutionResult& result);

}  // namespace judge
