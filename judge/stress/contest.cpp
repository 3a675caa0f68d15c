#include "judge/stress/contest.h"

#include "judge/evaluator/test_set.h"
#include "judge/input/read.h"

namespace judge {
namespace {

void check_in_reverse(const Kit& kit, size_t worker, const Stimulus& stimulus, Counterexample& failure) {
  constexpr size_t kLinesShown = 12;
  failure.output = kit.reference->output(worker, stimulus, "an input");
  if (failure.output == failure.expected) return;
  const Judgement judgement = kit.check(worker, stimulus, failure.output, failure.expected);
  failure.result.credit = judgement.credit;
  failure.result.message =
      "with this output as the answer, the checker rejects the expected one: " + judgement.message;
  failure.result.evidence = std::make_shared<Evidence>(
      Evidence{excerpt_of_start(stimulus.input, kLinesShown), excerpt_of_start(failure.expected, kLinesShown),
               excerpt_of_start(failure.output, kLinesShown)});
}

std::optional<Counterexample> try_once(const Contest& contest, size_t worker, std::string input) {
  const auto& [trial, oracle, tally, foreign_inputs, both_ways, warm] = contest;
  const Problem& problem = trial.kit.problem;
  if (foreign_inputs && problem.input) read(*problem.input, input);
  const bool covered = oracle.covers(input);
  const Stimulus stimulus = covered ? stimulus_for(problem, std::move(input)) : Stimulus();
  if (covered && trial.kit.objection(worker, stimulus)) {
    ++tally.objections;
    return std::nullopt;
  }
  std::optional<std::string> answer = covered ? oracle.answer(worker, stimulus) : std::nullopt;
  if (!answer) {
    ++tally.unanswered;
    return std::nullopt;
  }
  Counterexample failure{.expected = std::move(*answer)};
  failure.result = trial.run(worker, stimulus, failure.expected, &failure.output);
  if (failure.result.credit == 1 && both_ways) check_in_reverse(trial.kit, worker, stimulus, failure);
  if (failure.result.credit == 1) return std::nullopt;
  // Partial credit falls short too.
  if (failure.result.verdict == Verdict::accepted) failure.result.verdict = Verdict::wrong_answer;
  failure.input = stimulus.input;
  failure.found_size = failure.input.size();
  return failure;
}

}  // namespace

std::optional<Counterexample> Contest::try_input(size_t worker, std::string input) const {
  if (warm) {
    const WarmStarts warm_starts(trial.kit.engine.runner(worker));
    try {
      std::optional<Counterexample> failure = try_once(*this, worker, input);
      if (!failure || !warm_starts.were_used()) return failure;
    } catch (const JudgeError&) {
      if (!warm_starts.were_used()) throw;
    }
  }
  return try_once(*this, worker, std::move(input));
}

}  // namespace judge
