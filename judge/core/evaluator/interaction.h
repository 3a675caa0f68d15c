#pragma once

#include "judge/core/evaluator/conversation.h"
#include "judge/core/evaluator/prepared_problem.h"
#include "judge/core/evaluator/transcript.h"

namespace judge {

// The judged result of one pass of a solution over a test.
struct Interaction {
  // The solution's run. Its verdict is `accepted` unless the solution's failure decides the test.
  Execution solution;
  // The interactor's or checker's result, which counts only if the solution's run is `accepted`.
  CheckerResult checked;
  // A long conversation has a transcript only if it was run with Recording::required.
  std::optional<Transcript> transcript;
  // The output file that a testlib interactor wrote for the checker.
  std::string left_for_checker;
};

// Runs a solution against the problem's interactor or manager, but runs no checker. Which program failed
// first is decided by cause and not by timing, so the same two programs always give the same verdict. Throws
// JudgeError if the interactor is at fault.
Interaction interact(const PreparedProblem& problem, const Invocation& solution, const TestInput& input,
                     const Blob& answer, Recording recording = Recording::optional);

}  // namespace judge
