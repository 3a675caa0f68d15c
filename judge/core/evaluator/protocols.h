#pragma once

// How checkers, interactors and validators are called, and what their exits mean, in each Protocol.

#include "judge/core/evaluator/compare.h"
#include "judge/core/evaluator/problem_program.h"

namespace judge {

// What is made of an output.
struct CheckerResult {
  bool accepted = true;
  double credit = 1;  // the share of the test's points, if accepted
  std::string message;
  std::optional<Difference> difference;  // only from a built-in comparison
  std::optional<double> points;          // where tests have their own
  FileSet feedback;                      // that an ICPC program left
};

// Where a testlib interactor leaves its output for the checker, in the feedback folder.
constexpr const char* kInteractorOutput = "output";

// Files of the feedback folder.
constexpr const char* kJudgeMessage = "judgemessage.txt";
constexpr const char* kTeamMessage = "teammessage.txt";
constexpr const char* kNextPass = "nextpass.in";

// A testlib checker gets the output as a file; an ICPC one must be given it on standard input.
Invocation checker_invocation(const ProblemProgram& checker, const TestInput& input, const Blob& answer,
                              const Blob& output);
Invocation interactor_invocation(const ProblemProgram& interactor, const TestInput& input,
                                 const Blob& answer);
Invocation validator_invocation(const ProblemProgram& validator, const TestInput& input);

// Whether the exit status is one that the protocol defines, even if it is that for a failure.
bool is_deliberate(const ProblemProgram& program, const Execution& execution);

// Throws JudgeError if the checker or interactor gave no verdict.
CheckerResult read_checker_result(const ProblemProgram& program, const Execution& execution,
                                  const TestInput& input);

// The same, where no verdict counts as a rejection.
bool accepts(const ProblemProgram& interactor, const Execution& execution, const TestInput& input);
// Why the validator rejected its input; empty if it did not. Throws JudgeError if it crashed.
std::optional<std::string> read_validation_error(const ProblemProgram& validator, const Execution& execution);

}  // namespace judge
