#pragma once

#include "judge/search/stress/oracle.h"
#include "judge/search/stress/stress.h"

namespace judge {

struct SkippedInputs {
  std::atomic<size_t> invalid = 0;  // of the validator
  std::atomic<size_t> unanswered = 0;

  [[nodiscard]] size_t count() const { return invalid + unanswered; }
  void reset() { invalid = unanswered = 0; }
};

// A solution against the oracle, one input at a time.
struct DifferentialTest {
  Evaluator& evaluator;
  const PreparedProblem& problem;
  Invocation solution;
  const Oracle& oracle;
  SkippedInputs& skipped;
  // Whether inputs come from another description than the problem's, and have to be held to that too.
  bool inputs_need_checking = false;
  // Whether the solution is the reference, whose output then serves as the answer for the oracle's too. A
  // checker may well accept whatever is at least as good as the answer.
  bool checks_both_ways = false;
  // Whether programs may be forked from a warm interpreter. A failure is then confirmed from cold starts.
  bool warm = false;

  // Whether an input that has no answer is still run, to see the solution crash or pass a limit.
  bool runs_unanswered = false;
  // Inputs that are passed over.
  std::set<std::string, std::less<>> excluded_inputs;
  // Who is charged for the runs.
  Requester requester;

  // Empty if the solution is right, no solver covers the input, or the validator rejects it. Throws
  // JudgeError, and InvalidInput for an input that the problem does not allow.
  [[nodiscard]] std::optional<Counterexample> try_input(const Blob& input, Duration* cpu = nullptr) const;
  // Throws JudgeError if the problem's own programs disagree on the input of this failure.
  void cross_check(const Counterexample& failure) const;
};

// The error with the case that brought it about: the solution, unless that is null, the input, and the output
// if a checker failed on it.
JudgeError with_case(const JudgeError& error, const Program* solution, std::string_view input);

}  // namespace judge
