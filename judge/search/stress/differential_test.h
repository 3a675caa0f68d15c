#pragma once

#include "judge/search/stress/oracle.h"
#include "judge/search/stress/stress.h"

namespace judge {

// Counts the inputs of a search on which the solution's output could not be checked.
struct SkippedInputs {
  // The inputs that the problem's validator rejected, or that break its promise about answers.
  std::atomic<size_t> invalid = 0;
  // The inputs that no solver could answer.
  std::atomic<size_t> unanswered = 0;

  // The mutex guards `doubtful` while a search runs.
  DoubtfulInputs doubtful;
  std::mutex mutex;

  void add_doubtful(std::string_view input, const std::string& reason);
  [[nodiscard]] size_t count() const { return invalid + unanswered; }
  void reset() { invalid = unanswered = 0; }
};

// What a search can learn from an input on which the solution was run.
struct Observation {
  // The solution's CPU time.
  Duration cpu{};
  // The right answer if it is known, and how long that took to get.
  std::optional<Blob> answer;
  Duration answer_time{};
};

// Runs a solution on one input at a time, and checks its output against the oracle's answer.
struct DifferentialTest {
  Evaluator& evaluator;
  const PreparedProblem& problem;
  Invocation solution;
  const Oracle& oracle;
  SkippedInputs& skipped;
  // Whether the inputs come from --input, and so still have to be checked against the problem's own
  // description.
  bool inputs_need_checking = false;
  // Whether to also check the oracle's output with the solution's output as the answer. This is for testing
  // the reference, since a checker may accept any output that is at least as good as the answer.
  bool checks_both_ways = false;
  // Whether programs may be forked from a warm interpreter. A failure is then confirmed from cold starts.
  bool warm = false;

  // Whether the inputs come from an inferred description. A failure of one of the problem's programs then
  // makes an input doubtful, and is no error.
  bool inputs_are_assumed = false;
  // Whether an input that has no answer is still run, to see whether the solution crashes or exceeds a limit.
  bool runs_unanswered = false;
  // Whether to do without answers altogether, which saves the oracle's time in a search for slow inputs.
  bool checks_only_limits = false;
  // These inputs are skipped, for example because they equal hidden tests.
  std::set<std::string, std::less<>> excluded_inputs;
  // The scheduler charges the runs to this requester.
  Requester requester;

  // Returns the solution's failure on this input. It returns nothing if the solution passes, if no solver can
  // answer the input, or if the input is invalid. Throws JudgeError if one of the problem's programs
  // fails, and InvalidInput if the input does not fit the problem's description.
  // If the solution is run, `observation` is set.
  [[nodiscard]] std::optional<Counterexample> try_input(
      const Blob& input, std::optional<Observation>* observation = nullptr) const;
  // Returns the right answer, or nothing if the input is invalid, has no answer, or makes a program fail.
  [[nodiscard]] std::optional<Blob> answer_to(const Blob& input) const;
  // Returns the input without the cases that break the problem's promise about answers, if it has such cases
  // and others too.
  [[nodiscard]] std::optional<std::string> without_broken_promises(const Blob& input) const;
  // Throws JudgeError if the reference fails on this input too, in which case the solution is not to blame.
  void cross_check(const Counterexample& failure) const;
};

// Returns the failure only if the program fails on the input three times in a row, or twice if it is too
// slow. An input that fails only sometimes would make a useless test.
std::optional<Counterexample> fails_reliably(const DifferentialTest& differential, const std::string& input);

// Returns the error with the case that caused it added to its message: the solution's name (unless `solution`
// is null), the input, and the output if a checker failed on that.
JudgeError with_case(const JudgeError& error, const Program* solution, std::string_view input);

}  // namespace judge
