#include "judge/core/evaluator/test_run.h"

#include <fmt/core.h>

#include "judge/core/evaluator/excerpt.h"
#include "judge/core/evaluator/interaction.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

constexpr size_t kLinesShown = 12;

TestResult result_of(const Invocation& solution, const Execution& execution, const CheckerResult& checked,
                     bool interactive) {
  TestResult result{
      .verdict = execution.verdict, .message = execution.message, .usage = execution.outcome.usage};
  if (solution.keeps_diagnostics)
    result.diagnostics = solution.program->with_user_file_names(execution.outcome.diagnostics);
  if (execution.verdict != Verdict::accepted) return result;
  constexpr size_t kMaxRemarks = size_t{16} << 10U;
  result.message = checked.message;
  if (const auto said = checked.feedback.find(kJudgeMessage); said != checked.feedback.end())
    result.remarks = truncated(said->second, kMaxRemarks);
  constexpr size_t kMaxTeamMessage = 1000;
  if (const auto said = checked.feedback.find(kTeamMessage); said != checked.feedback.end())
    result.team_message = truncated(trim(said->second), kMaxTeamMessage);
  result.points = checked.points;
  if (checked.accepted) {
    result.credit = checked.credit;
  } else if (interactive || !solution.program->thread_crashed(execution.outcome)) {
    result.verdict = Verdict::wrong_answer;
    result.only_case_differs = checked.difference && checked.difference->is_only_case;
    result.message += describe_refusal(result.usage);
  } else if (solution.program->failed_to_allocate(execution.outcome)) {
    result.verdict = Verdict::memory_limit;
    result.message = "ran out of memory; the limit is " + to_text(solution.limits.memory);
  } else {
    result.verdict = Verdict::runtime_error;
    result.message = "a thread died of an uncaught exception";
  }
  return result;
}

Excerpt diagnostics_of(const Program& program, const RunOutcome& outcome) {
  const std::string_view report = program.sanitizer_report(outcome);
  if (report.empty()) return excerpt_of_end(program.with_user_file_names(outcome.diagnostics), kLinesShown);
  // The frames of the libraries come first, and would fill it.
  const std::string whole = program.with_user_file_names(report);
  std::string telling;
  for (const std::string_view line : split_lines(whole)) {
    const std::string_view place = line.substr(line.rfind(' ') + 1);
    const bool is_library = place.starts_with("/usr/") || place.starts_with('(') || contains(line, " in __");
    if (!trim(line).starts_with('#') || !is_library) telling.append(line).push_back('\n');
  }
  return excerpt_of_start(telling, kLinesShown, kWideLineWidth);
}

Interaction run_pass(const PreparedProblem& problem, const Invocation& solution, const TestInput& input,
                     const Blob& answer, bool by_relay = false) {
  Interaction run = problem.programs.interactor ? interact(problem, solution, input, answer, by_relay)
                                                : Interaction{solve(solution, input)};
  if (run.solution.verdict != Verdict::accepted || !run.checked.accepted ||
      (problem.programs.interactor && problem.programs.checkers.empty()))
    return run;
  const Blob output = problem.programs.interactor ? Blob(run.left_for_checker) : run.solution.outcome.output;
  CheckerResult checked;
  try {
    checked = problem.check(input, answer, output);
  } catch (const JudgeError& error) {
    throw CheckerFailure(error.what(), output);
  }
  if (!problem.programs.interactor || checked.credit < run.checked.credit ||
      (checked.points && !run.checked.points))
    run.checked = std::move(checked);
  return run;
}

// The first run decides, so that a solution that draws lots gets no second chance.
Transcript second_transcript(const PreparedProblem& problem, const Invocation& solution,
                             const TestInput& input, const Blob& answer, const Interaction& first,
                             TestResult& result) {
  try {
    const Interaction second = interact(problem, solution, input, answer, true);
    if (second.solution.verdict != first.solution.verdict ||
        (problem.programs.checkers.empty() && second.checked.message != first.checked.message))
      result.message += "; the transcript is of a second run, which went differently";
    return second.transcript.value();
  } catch (const JudgeError&) {
    result.message += "; a second run, for the transcript, failed";
    return {};
  }
}

}  // namespace

std::string record_conversation(const PreparedProblem& problem, const Invocation& solution, TestInput input,
                                const Blob& answer) {
  Strings passes;
  while (passes.size() < problem.source->max_passes()) {
    Interaction run = run_pass(problem, solution, input, answer, true);
    if (!run.transcript) {
      run.transcript.emplace().add(Transcript::Speaker::interactor, input.text);
      run.transcript->add(Transcript::Speaker::solution, run.solution.outcome.output);
    }
    const std::optional<std::string> whole = run.transcript->whole();
    if (!whole) throw JudgeError("the recording is longer than " + to_text(Size{Transcript::kMaxWholeBytes}));
    if (run.solution.verdict != Verdict::accepted || !run.checked.accepted)
      throw JudgeError("the solution that was to be recorded fails on it");
    passes.push_back(*whole);
    if (!run.checked.feedback.contains(kNextPass)) break;
    input = {run.checked.feedback.extract(kNextPass).mapped(), "", input.settings, input.files,
             run.checked.feedback};
  }
  return join(passes, "---\n");
}

std::string conversation_answer(const PreparedProblem& problem, const TestInput& input,
                                std::string_view occasion) {
  if (!problem.source->conventions.interactor_writes_answer || !problem.programs.reference ||
      !problem.programs.interactor)
    return "";
  Interaction run = interact(problem, problem.programs.reference->invocation(), input, "");
  if (run.solution.verdict != Verdict::accepted) problem.programs.reference->fail(run.solution, occasion);
  if (!run.checked.accepted) {
    throw JudgeError(fmt::format("{} rejects {} on {}: {}", problem.programs.interactor->title(),
                                 problem.programs.reference->title(), occasion, run.checked.message));
  }
  return std::move(run.left_for_checker);
}

TestResult unchecked_result(const Invocation& solution, const TestInput& input, const Execution& run) {
  TestResult result = result_of(solution, run, {}, false);
  result.evidence = std::make_shared<Evidence>(Evidence{excerpt_of_start(input.text, kLinesShown),
                                                        {},
                                                        excerpt_of_start(run.outcome.output, kLinesShown),
                                                        diagnostics_of(*solution.program, run.outcome)});
  result.output = run.outcome.output.text();
  return result;
}

TestResult run_unchecked(const Invocation& solution, const TestInput& input, std::string* output) {
  const Execution run = solve(solution, input);
  if (run.verdict == Verdict::accepted) return result_of(solution, run, {}, false);
  TestResult result = unchecked_result(solution, input, run);
  *output = std::exchange(result.output, {}).value_or("");
  return result;
}

TestResult run_test(const PreparedProblem& problem, const Invocation& solution, const TestInput& input,
                    const Blob& answer, std::string* output) {
  if (solution.program->language().id == kOutputs && input.settings != nullptr &&
      input.settings->output_name.empty() && input.settings->submission_kind == SubmissionKind::task_default)
    return {.verdict = Verdict::accepted, .message = "an example needs no output", .credit = 1};
  Interaction run = run_pass(problem, solution, input, answer);
  Usage most = run.solution.outcome.usage;
  std::optional<TestInput> later;
  size_t pass = 1;
  for (; run.solution.verdict == Verdict::accepted && run.checked.feedback.contains(kNextPass); ++pass) {
    if (pass == problem.source->max_passes())
      throw JudgeError(
          fmt::format("the output validator asks for pass {}, and the problem allows {}", pass + 1, pass));
    later = {run.checked.feedback.extract(kNextPass).mapped(), "", input.settings, input.files,
             run.checked.feedback};
    run = run_pass(problem, solution, *later, answer);
    Usage& usage = run.solution.outcome.usage;
    usage.cpu = std::max(usage.cpu, most.cpu);
    usage.wall = std::max(usage.wall, most.wall);
    usage.memory = std::max(usage.memory, most.memory);
    most = usage;
  }
  TestResult result = result_of(solution, run.solution, run.checked, problem.programs.interactor.has_value());
  if (problem.source->max_passes() > 1 && result.verdict != Verdict::accepted)
    result.message = fmt::format("in pass {}: {}", pass, result.message);
  answer.release();
  if (result.credit == 1) return result;

  RunOutcome& outcome = run.solution.outcome;
  const std::optional<Difference>& difference = run.checked.difference;
  Evidence evidence{
      excerpt_of_start(later ? later->text : input.text, kLinesShown),
      difference ? excerpt_around(answer, difference->answer_offset) : excerpt_of_start(answer, kLinesShown),
      difference ? excerpt_around(outcome.output, difference->output_offset)
                 : excerpt_of_start(outcome.output, kLinesShown),
      diagnostics_of(*solution.program, outcome)};
  if (problem.programs.interactor) {
    if (!run.transcript)
      run.transcript = second_transcript(problem, solution, later.value_or(input), answer, run, result);
    outcome.output =
        with_final_newline(join(evidence.transcript.emplace(run.transcript->excerpt()).lines, "\n"));
  }
  result.evidence = std::make_shared<Evidence>(std::move(evidence));
  if (result.verdict == Verdict::wrong_answer && !problem.programs.interactor)
    result.output_hash =
        base64_of(checksum_of("", outcome.output.size() < Blob::kChunkSize ? Blob(trim(outcome.output))
                                                                           : outcome.output)
                      .substr(0, 9));
  input.text.release();
  answer.release();
  if (output != nullptr) *output = outcome.output.text();
  return result;
}

}  // namespace judge
