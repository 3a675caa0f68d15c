#include "judge/search/stress/differential_test.h"

#include <fmt/core.h>

#include "judge/core/evaluator/excerpt.h"
#include "judge/core/evaluator/test_run.h"
#include "judge/core/generate/test_cases.h"
#include "judge/core/input/read.h"
#include "judge/core/prepare/input_maker.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

std::string titled_excerpt(std::string_view title, std::string_view text) {
  constexpr size_t kLines = 12;
  if (text.empty()) return fmt::format("\n{} is empty.", title);
  const Excerpt excerpt = excerpt_of_start(text, kLines);
  return fmt::format("\n{}{}:\n  {}", title, excerpt.total_lines > kLines ? " starts" : "",
                     join(excerpt.lines, "\n  "));
}

// Checks the expected output with the reference's output as the answer, and records the result in `failure`.
void check_in_reverse(const PreparedProblem& problem, const TestInput& input, Counterexample& failure) {
  constexpr size_t kLinesShown = 12;
  failure.output = problem.programs.reference->output(input, "an input").text();
  if (failure.output == failure.expected) return;
  const CheckerResult checked = problem.check(input, failure.output, failure.expected);
  failure.result.credit = checked.credit;
  failure.result.message =
      "with this output as the answer, the checker rejects the expected one: " + checked.message;
  failure.result.evidence = std::make_shared<Evidence>(
      Evidence{excerpt_of_start(input.text, kLinesShown), excerpt_of_start(failure.expected, kLinesShown),
               excerpt_of_start(failure.output, kLinesShown)});
}

std::optional<Counterexample> try_once(const DifferentialTest& test, const Blob& text,
                                       std::optional<Observation>* observation) {
  const Problem& source = *test.problem.source;
  if (test.inputs_need_checking && source.input) read(*source.input, text);
  if (test.excluded_inputs.contains(std::string_view(text))) return std::nullopt;

  // An inferred loop to the end of the input may have no iterations, which hardly any problem allows.
  if (test.inputs_are_assumed && trim(text).empty()) return std::nullopt;
  const bool covered = test.oracle.covers(text);
  const TestInput input = covered ? input_for(source, text) : TestInput();
  if (covered && test.problem.validation_error(input)) {
    ++test.skipped.invalid;
    return std::nullopt;
  }
  const Stopwatch watch;
  const std::optional<Blob> answer =
      covered && !test.checks_only_limits ? test.oracle.answer(input) : std::nullopt;
  const Duration answer_time = watch.elapsed();
  if (answer && test.oracle.has_solver() && source.promise && !source.promise->holds(*answer)) {
    ++test.skipped.invalid;
    return std::nullopt;
  }
  if (!answer && !test.checks_only_limits) ++test.skipped.unanswered;
  // If the problem puts a condition on the answer, an input that the reference did not answer may be invalid.
  if (!answer && (!covered || source.promise || !(test.runs_unanswered || test.checks_only_limits)))
    return std::nullopt;
  Counterexample failure{
      {.expected = answer ? answer->text() : "", .has_answer = answer && test.oracle.has_solver()}};
  failure.result = answer ? run_test(test.problem, test.solution, input, *answer, &failure.output)
                          : run_unchecked(test.solution, input, &failure.output);
  if (observation != nullptr) *observation = {failure.result.usage.cpu, answer, answer_time};
  if (failure.result.credit == 1 && test.checks_both_ways) check_in_reverse(test.problem, input, failure);
  if (failure.result.credit == 1) return std::nullopt;
  // A search counts partial credit as a failure.
  if (failure.result.verdict == Verdict::accepted) failure.result.verdict = Verdict::wrong_answer;
  failure.input = text.text();
  failure.found_size = text.size();
  return failure;
}

}  // namespace

void SkippedInputs::add_doubtful(std::string_view input, const std::string& reason) {
  const std::scoped_lock lock(mutex);
  if (doubtful.count++ > 0 && input.size() >= doubtful.smallest.size()) return;
  doubtful.smallest = input;
  doubtful.reason = reason;
}

std::optional<Counterexample> DifferentialTest::try_input(const Blob& input,
                                                          std::optional<Observation>* observation) const {
  std::optional<Counterexample> failure;
  const auto passes = [&] {
    failure = try_once(*this, input, observation);
    return !failure;
  };
  const auto run = [&] {
    if (warm) {
      try_warm_first(passes);
    } else {
      passes();
    }
  };
  try {
    evaluator.cores.run_once(run, requester);
    if (failure && failure->has_answer && inputs_are_assumed)
      oracle.cross_check(evaluator.cores, input, failure->expected);
  } catch (const JudgeError& error) {
    if (!inputs_are_assumed) throw with_case(error, solution.program.get(), input);
    skipped.add_doubtful(input, error.what());
    failure.reset();
  }
  if (failure) failure->is_unverified = inputs_are_assumed && problem.programs.validators.empty();
  input.release();
  return failure;
}

std::optional<Blob> DifferentialTest::answer_to(const Blob& input) const try {
  const Problem& source = *problem.source;
  if (!oracle.has_solver() || source.is_conversation() || !oracle.covers(input)) return std::nullopt;
  if (inputs_need_checking && source.input) read(*source.input, input);
  const TestInput loaded = input_for(source, input);
  std::optional<Blob> answer;
  const auto ask = [&] {
    if (!problem.validation_error(loaded)) answer = oracle.answer(loaded);
    return true;
  };
  evaluator.cores.run_once([&] { try_warm_first(ask); }, requester);
  return answer;
} catch (const JudgeError&) {
  // If the search tries this input, try_input() reports the failure.
  return std::nullopt;
}

std::optional<std::string> DifferentialTest::without_broken_promises(const Blob& input) const {
  const Problem& source = *problem.source;
  if (!source.promise || !source.input || source.input->items.back().as<input::Repeat>() == nullptr)
    return std::nullopt;
  const std::optional<Blob> answer = answer_to(input);
  if (!answer || source.promise->holds(*answer)) return std::nullopt;
  return without_iterations(*source.input, input, source.promise->allowed_lines(*answer));
}

void DifferentialTest::cross_check(const Counterexample& failure) const try {
  oracle.cross_check(evaluator.cores, failure.input, failure.expected);
} catch (const JudgeError& error) {
  throw with_case(error, solution.program.get(), failure.input);
}

std::optional<Counterexample> fails_reliably(const DifferentialTest& differential, const std::string& input) {
  std::optional<Counterexample> failure = differential.try_input(input);
  const int runs = failure && failure->result.verdict == Verdict::time_limit ? 2 : 3;
  for (int run = 1; run < runs && failure; ++run) failure = differential.try_input(input);
  return failure;
}

JudgeError with_case(const JudgeError& error, const Program* solution, std::string_view input) {
  std::string message = error.what();
  if (solution != nullptr) message += "\nThe solution: " + solution->shown_name();
  message += titled_excerpt("The input", input);
  if (const auto* failure = dynamic_cast<const CheckerFailure*>(&error))
    message += titled_excerpt("The output", *failure->output);
  return JudgeError(message);
}

}  // namespace judge
