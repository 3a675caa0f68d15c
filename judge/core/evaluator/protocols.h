#pragma once

// This file defines, for each Protocol, how checkers, interactors and validators are called and what their
// exit statuses mean.

#include "judge/core/evaluator/compare.h"
#include "judge/core/evaluator/problem_program.h"

namespace judge {

// The verdict of a checker, an interactor or the built-in comparison on one output.
struct CheckerResult {
  bool accepted = true;
  // The share of the test's points that an accepted output earns.
  double credit = 1;
  std::string message;
  // The first difference from the answer. Only the built-in comparison sets it.
  std::optional<Difference> difference;
  // The points that the checker awarded, in a problem whose tests carry points.
  std::optional<double> points;
  // The files that an ICPC checker or interactor left in its feedback folder.
  FileSet feedback;
};

// The file in the feedback folder to which a testlib interactor writes its output for the checker.
constexpr const char* kInteractorOutput = "output";

// The files that an ICPC checker or interactor may write in its feedback folder.
constexpr const char* kJudgeMessage = "judgemessage.txt";
constexpr const char* kTeamMessage = "teammessage.txt";
constexpr const char* kNextPass = "nextpass.in";

// Returns the invocation of a checker. A testlib or CMS checker gets `output` as a file. For an ICPC checker,
// the caller must also pass `output` on standard input.
Invocation checker_invocation(const ProblemProgram& checker, const TestInput& input, const Blob& answer,
                              const Blob& output);
Invocation interactor_invocation(const ProblemProgram& interactor, const TestInput& input,
                                 const Blob& answer);
Invocation validator_invocation(const ProblemProgram& validator, const TestInput& input);

// Returns whether a checker or interactor exited with a status that its protocol defines, including testlib's
// status for the checker's own failure.
bool is_deliberate(const ProblemProgram& program, const Execution& execution);

// Reads the verdict from the run of a checker or interactor. Throws JudgeError if the program gave no
// verdict.
CheckerResult read_checker_result(const ProblemProgram& program, const Execution& execution,
                                  const TestInput& input);

// Returns whether an interactor accepted the solution. A run that gave no verdict counts as a rejection.
bool accepts(const ProblemProgram& interactor, const Execution& execution, const TestInput& input);
// Returns why the validator rejected its input, or nothing if it accepted. Throws JudgeError if the validator
// crashed.
std::optional<std::string> read_validation_error(const ProblemProgram& validator, const Execution& execution);

}  // namespace judge
