#pragma once

// One solution on one input, on the caller's core. Both throw JudgeError.

#include "judge/core/evaluator/prepared_problem.h"
#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// A checker gave no verdict on this output.
class CheckerFailure : public JudgeError {
 public:
  CheckerFailure(const char* message, Blob its_output)
      : JudgeError(message), output(std::make_shared<const Blob>(std::move(its_output))) {}

  std::shared_ptr<const Blob> output;
};

// Runs it, checks it, and keeps the evidence if it fails. A failure's whole output, or the end of its
// conversation, goes to `output`, unless that is null.
TestResult run_test(const PreparedProblem& problem, const Invocation& solution, const TestInput& input,
                    const Blob& answer, std::string* output = nullptr);

// The same where there is no answer, so that any output will do.
TestResult run_unchecked(const Invocation& solution, const TestInput& input, std::string* output);

// Of such a run that has been made, with its evidence and whole output however it ended.
TestResult unchecked_result(const Invocation& solution, const TestInput& input, const Execution& run);

// The whole of a solution's conversation on a test, with all its passes or processes, in the notation of
// ExampleDisplay. Throws JudgeError if the solution fails, or if the conversation is too long to show.
std::string record_conversation(const PreparedProblem& problem, const Invocation& solution, TestInput input,
                                const Blob& answer);

// The answer for an input that has none stated, in a dialogue: empty, or what the interactor leaves for the
// checker after the reference, where the format has that.
std::string conversation_answer(const PreparedProblem& problem, const TestInput& input,
                                std::string_view occasion);

}  // namespace judge
