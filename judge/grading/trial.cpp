#include "judge/grading/trial.h"

#include "judge/grading/compare.h"

namespace judge {

TestResult Trial::run(size_t worker, const Stimulus& stimulus, std::string_view answer,
                      std::string* output) const {
  constexpr size_t kLinesShown = 12;
  Execution execution = engine.runner(worker).execute(solution, limits, stimulus);
  const Outcome& outcome = execution.outcome;
  TestResult result{
      .verdict = execution.verdict, .message = std::move(execution.message), .usage = outcome.usage};
  std::optional<Difference> difference;
  if (result.verdict == Verdict::accepted) {
    difference = compare(answer, outcome.output, problem.comparison);
    if (!difference) return result;
    result.verdict = Verdict::wrong_answer;
    result.message = difference->message;
    if (solution->lost_a_thread(outcome)) {
      const bool starved = solution->was_refused_memory(outcome);
      result.verdict = starved ? Verdict::memory_limit : Verdict::runtime_error;
      result.message = starved ? "ran out of memory; the limit is " + to_text(limits.memory)
                               : "a thread died of an uncaught exception";
    }
  }
  const std::string_view report = solution->sanitizer_report(outcome);
  result.evidence = std::make_shared<Evidence>(Evidence{
      excerpt_of_start(stimulus.input, kLinesShown),
      difference ? excerpt_around(answer, difference->answer_offset)
                 : excerpt_of_start(answer, kLinesShown / 2),
      difference ? excerpt_around(outcome.output, difference->output_offset)
                 : excerpt_of_start(outcome.output, kLinesShown / 2),
      report.empty() ? excerpt_of_end(solution->with_users_names(outcome.diagnostics), kLinesShown)
                     : excerpt_of_start(solution->with_users_names(report), kLinesShown, kWideLine)});
  if (output != nullptr) *output = std::move(execution.outcome.output);
  return result;
}

bool Trial::is_near_limit(const TestResult& result) const {
  return (result.verdict == Verdict::accepted || result.verdict == Verdict::time_limit) &&
         result.usage.cpu * 10 >= limits.cpu * 9;
}

}  // namespace judge
