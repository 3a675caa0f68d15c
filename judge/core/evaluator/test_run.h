#pragma once

// The functions in this file run one solution on one input, on the caller's core. They throw JudgeError if
// the judge or one of the problem's programs fails.

#include "judge/core/evaluator/prepared_problem.h"
#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// The error that is thrown when a checker gives no verdict. It carries the output that was being checked.
class CheckerFailure : public JudgeError {
 public:
  CheckerFailure(const char* message, Blob checked_output)
      : JudgeError(message), output(std::make_shared<const Blob>(std::move(checked_output))) {}

  std::shared_ptr<const Blob> output;
};

// Runs the solution, checks its output, and keeps evidence if it does not earn full credit. In that case, if
// `output` is not null, it receives the whole output or the end of the conversation.
TestResult run_test(const PreparedProblem& problem, const Invocation& solution, const TestInput& input,
                    const Blob& answer, std::string* output = nullptr);

// Runs the solution on an input that has no answer, so that only a crash or an exceeded limit is a failure.
// After a failure, `output` receives the whole output.
TestResult run_unchecked(const Invocation& solution, const TestInput& input, std::string* output);

// Returns the result of a finished run on an input that has no answer. The result has evidence and the whole
// output, even if the run passed.
TestResult unchecked_result(const Invocation& solution, const TestInput& input, const Execution& run);

// Runs the solution on a test and returns the whole conversation, with all passes and processes, in the
// notation of ExampleDisplay::interaction. Throws JudgeError if the solution fails, or if the conversation is
// too long to show.
std::string record_conversation(const PreparedProblem& problem, const Invocation& solution, TestInput input,
                                const Blob& answer);

// Returns the answer for an input of an interactive problem that states none. In formats where the interactor
// writes the answer, this is the interactor's output from a conversation with the reference. Otherwise it is
// empty.
std::string conversation_answer(const PreparedProblem& problem, const TestInput& input,
                                std::string_view input_name);

}  // namespace judge
