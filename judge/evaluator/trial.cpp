#include "judge/evaluator/trial.h"

#include <fmt/core.h>

#include "judge/evaluator/interaction.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

constexpr size_t kLinesShown = 12;

TestResult result_of(const Call& solution, const Execution& execution, const Judgement& judgement,
                     bool interactive) {
  TestResult result{
      .verdict = execution.verdict, .message = execution.message, .usage = execution.outcome.usage};
  if (execution.verdict != Verdict::accepted) return result;
  constexpr size_t kMostRemarks = size_t{16} << 10U;
  result.message = judgement.message;
  if (const auto said = judgement.feedback.find(kJudgeMessage); said != judgement.feedback.end())
    result.remarks = shortened(said->second, kMostRemarks);
  if (judgement.accepted) {
    result.points = judgement.points;
    result.credit = judgement.credit;
  } else if (interactive || !solution.program->lost_a_thread(execution.outcome)) {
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

Interaction run_pass(const Trial& trial, size_t worker, const Stimulus& stimulus, const Blob& answer) {
  const Kit& kit = trial.kit;
  Interaction run = kit.interactor ? interact(kit, worker, trial.solution, stimulus, answer)
                                   : Interaction{kit.engine.runner(worker).solve(trial.solution, stimulus)};
  if (run.solution.verdict != Verdict::accepted || !run.judgement.accepted ||
      (kit.interactor && kit.checkers.empty()))
    return run;
  Judgement checked = kit.check(worker, stimulus, answer,
                                kit.interactor ? Blob(run.left_for_checker) : run.solution.outcome.output);
  if (!kit.interactor || checked.credit < run.judgement.credit || (checked.points && !run.judgement.points))
    run.judgement = std::move(checked);
  return run;
}

}  // namespace

std::string dialogue_answer(const Kit& kit, size_t worker, const Stimulus& stimulus,
                            std::string_view occasion) {
  if (kit.problem.format != Format::polygon || !kit.reference || !kit.interactor) return "";
  Interaction run = interact(kit, worker, kit.reference->call(), stimulus, "");
  if (run.solution.verdict != Verdict::accepted) kit.reference->fail(run.solution, occasion);
  if (!run.judgement.accepted) {
    throw JudgeError(fmt::format("{} rejects {} on {}: {}", kit.interactor->title(), kit.reference->title(),
                                 occasion, run.judgement.message));
  }
  return std::move(run.left_for_checker);
}

TestResult Trial::run(size_t worker, const Stimulus& stimulus, const Blob& answer,
                      std::string* output) const {
  Interaction run = run_pass(*this, worker, stimulus, answer);
  Usage most = run.solution.outcome.usage;
  std::optional<Stimulus> later;
  size_t pass = 1;
  for (; run.solution.verdict == Verdict::accepted && run.judgement.feedback.contains(kNextPass); ++pass) {
    if (pass == kit.problem.most_passes)
      throw JudgeError(
          fmt::format("the output validator asks for pass {}, and the problem allows {}", pass + 1, pass));
    later = {run.judgement.feedback.extract(kNextPass).mapped(), "", stimulus.settings,
             run.judgement.feedback};
    run = run_pass(*this, worker, *later, answer);
    Usage& usage = run.solution.outcome.usage;
    usage.cpu = std::max(usage.cpu, most.cpu);
    usage.wall = std::max(usage.wall, most.wall);
    usage.memory = std::max(usage.memory, most.memory);
    most = usage;
  }
  TestResult result = result_of(solution, run.solution, run.judgement, kit.interactor.has_value());
  if (kit.problem.most_passes > 1 && result.verdict != Verdict::accepted)
    result.message = fmt::format("in pass {}: {}", pass, result.message);
  if (result.credit == 1) return result;

  Outcome& outcome = run.solution.outcome;
  const std::optional<Difference>& difference = run.judgement.difference;
  Evidence evidence{
      excerpt_of_start(later ? later->input : stimulus.input, kLinesShown),
      difference ? excerpt_around(answer, difference->answer_offset) : excerpt_of_start(answer, kLinesShown),
      difference ? excerpt_around(outcome.output, difference->output_offset)
                 : excerpt_of_start(outcome.output, kLinesShown),
      diagnostics_of(*solution.program, outcome)};
  if (kit.interactor)
    outcome.output =
        with_final_newline(join(evidence.transcript.emplace(run.transcript.excerpt()).lines, "\n"));
  result.evidence = std::make_shared<Evidence>(std::move(evidence));
  if (output != nullptr) *output = outcome.output.text();
  return result;
}

}  // namespace judge
