#pragma once

#include <functional>

#include "judge/evaluator/engine.h"
#include "judge/evaluator/results.h"

namespace judge {

struct RunOptions {
  std::vector<ProgramFile> solutions;
  std::vector<std::string> test_patterns;
  bool all = false;
  bool sanitize = false;
  ProblemLimits limits;  // the problem's, unless the user asked for others
  // For each solution in order: before its first test, as each test's result becomes final, and at its end.
  // Only the last is called for one that cannot be run.
  std::function<void(const SolutionResult&)> on_start = [](const SolutionResult&) {};
  std::function<void(const TestResult&)> on_test = [](const TestResult&) {};
  std::function<void(const SolutionResult&)> on_result = [](const SolutionResult&) {};
};

// Throws UserError if no solution can be judged on its tests.
void require_judgeable(const Problem& problem);

// Judges solutions on a problem's tests. A fault of the problem's own programs gives each the verdict JE.
// Throws UserError.
std::vector<SolutionResult> run_solutions(Engine& engine, const Problem& problem, const RunOptions& options);

}  // namespace judge
