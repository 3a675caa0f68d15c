#include "judge/stress/contest.h"

#include "judge/grading/test_set.h"

namespace judge {

std::optional<Counterexample> Contest::try_input(size_t worker, std::string input) const {
  if (!oracle.covers(input)) return std::nullopt;
  if (trial.kit.objection(worker, input)) {
    ++objections;
    return std::nullopt;
  }
  const Stimulus stimulus = stimulus_for(trial.kit.problem, std::move(input));
  Counterexample failure{.expected = oracle.answer(worker, stimulus)};
  failure.result = trial.run(worker, stimulus, failure.expected, &failure.output);
  if (failure.result.credit == 1) return std::nullopt;
  // Partial credit falls short too.
  if (failure.result.verdict == Verdict::accepted) failure.result.verdict = Verdict::wrong_answer;
  failure.input = stimulus.input;
  failure.found_size = failure.input.size();
  return failure;
}

}  // namespace judge
