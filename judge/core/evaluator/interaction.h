#pragma once

#include "judge/core/evaluator/prepared_problem.h"
#include "judge/core/evaluator/transcript.h"

namespace judge {

struct Interaction {
  Execution solution;                    // accepted, unless its own failure decides the test
  CheckerResult checked;                 // counts only then
  std::optional<Transcript> transcript;  // a long conversation has one only by relay
  std::string left_for_checker;          // by a testlib interactor
};

// Runs a solution against the problem's interactor or manager. Who failed first goes by cause and not by the
// clock, so the same pair always gets the same verdict. No checker is run. Throws JudgeError if the
// interactor is at fault.
Interaction interact(const PreparedProblem& problem, const Invocation& solution, const TestInput& input,
                     const Blob& answer, bool by_relay = false);

}  // namespace judge
