#include "judge/grading/trial.h"

#include "judge/grading/interaction.h"
#include "judge/support/text.h"

namespace judge {
namespace {

constexpr size_t kLinesShown = 12;

TestResult result_of(const Call& solution, const Execution& execution, const Judgement& judgement) {
  TestResult result{
      .verdict = execution.verdict, .message = execution.message, .usage = execution.outcome.usage};
  if (execution.verdict != Verdict::accepted) return result;
  result.message = judgement.message;
  if (judgement.accepted) {
    result.credit = judgement.credit;
  } else if (!solution.program->lost_a_thread(execution.outcome)) {
    result.verdict = Verdict::wrong_answer;
  } else if (solution.program->was_refused_memory(execution.outcome)) {
    result.verdict = Verdict::memory_limit;
    result.message = "ran out of memory; the limit is " + to_text(solution.limits.memory);
  } else {
    result.verdict = Verdict::runtime_error;
    result.message = "a thread died of an uncaught exception";
  }
  return result;
}

Excerpt diagnostics_of(const Program& program, const Outcome& outcome) {
  const std::string_view report = program.sanitizer_report(outcome);
  if (report.empty()) return excerpt_of_end(program.with_users_names(outcome.diagnostics), kLinesShown);
  return excerpt_of_start(program.with_users_names(report), kLinesShown, kWideLine);
}

}  // namespace

TestResult Trial::run(size_t worker, const Stimulus& stimulus, std::string_view answer,
                      std::string* output) const {
  Interaction run;
  if (kit.interactor) {
    run = interact(kit, worker, solution, stimulus, answer);
  } else {
    run.solution = kit.engine.runner(worker).solve(solution, stimulus);
    if (run.solution.verdict == Verdict::accepted)
      run.judgement = kit.check(worker, stimulus, answer, run.solution.outcome.output);
  }
  TestResult result = result_of(solution, run.solution, run.judgement);
  if (result.credit == 1) return result;

  Outcome& outcome = run.solution.outcome;
  const std::optional<Difference>& difference = run.judgement.difference;
  Evidence evidence{
      excerpt_of_start(stimulus.input, kLinesShown),
      difference ? excerpt_around(answer, difference->answer_offset) : excerpt_of_start(answer, kLinesShown),
      difference ? excerpt_around(outcome.output, difference->output_offset)
                 : excerpt_of_start(outcome.output, kLinesShown),
      diagnostics_of(*solution.program, outcome)};
  if (kit.interactor)
    outcome.output =
        with_final_newline(join(evidence.transcript.emplace(run.transcript.excerpt()).lines, "\n"));
  result.evidence = std::make_shared<Evidence>(std::move(evidence));
  if (output != nullptr) *output = std::move(outcome.output);
  return result;
}

bool Trial::is_near_limit(const TestResult& result) const {
  return (result.verdict == Verdict::accepted || result.verdict == Verdict::time_limit) &&
         result.usage.cpu * 10 >= solution.limits.cpu * 9;
}

}  // namespace judge
