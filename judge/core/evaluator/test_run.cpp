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

// Combines a solution's run with the checker's verdict on its output. If the output is wrong and one of the
// solution's threads crashed, the crash is reported instead, except in an interactive problem.
TestResult result_of(const Invocation& solution, const Execution& execution,
                     const CheckerResult& checked = {}, bool interactive = false) {
  TestResult result{
      .verdict = execution.verdict, .message = execution.message, .usage = execution.outcome.usage};
  if (solution.keeps_diagnostics)
    result.diagnostics = solution.program->with_user_file_names(execution.outcome.diagnostics);
  if (execution.verdict != Verdict::accepted) return result;
  constexpr size_t kMaxRemarks = size_t{16} << 10U;
  result.message = checked.message;
  if (const auto file = checked.feedback.find(kJudgeMessage); file != checked.feedback.end())
    result.remarks = truncated(file->second, kMaxRemarks);
  constexpr size_t kMaxTeamMessage = 1000;
  if (const auto file = checked.feedback.find(kTeamMessage); file != checked.feedback.end())
    result.team_message = truncated(trim(file->second), kMaxTeamMessage);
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

// Returns the start of the sanitizer report if there is one, and otherwise the end of standard error.
Excerpt diagnostics_excerpt(const Program& program, const RunOutcome& outcome) {
  const std::string_view report = program.sanitizer_report(outcome);
  if (report.empty()) return excerpt_of_end(program.with_user_file_names(outcome.diagnostics), kLinesShown);
  // Stack frames in libraries are dropped, because they come first and would fill the excerpt.
  const std::string whole = program.with_user_file_names(report);
  std::string filtered;
  for (const std::string_view line : split_lines(whole)) {
    const std::string_view place = line.substr(line.rfind(' ') + 1);
    const bool is_library = place.starts_with("/usr/") || place.starts_with('(') || contains(line, " in __");
    if (!trim(line).starts_with('#') || !is_library) filtered.append(line).push_back('\n');
  }
  return excerpt_of_start(filtered, kLinesShown, kWideLineWidth);
}

// Runs the solution once and checks its output. If the problem has both an interactor and a checker, the
// lower credit counts.
Interaction run_pass(const PreparedProblem& problem, const Invocation& solution, const TestInput& input,
                     const Blob& answer, Recording recording = Recording::optional) {
  Interaction run = problem.programs.interactor ? interact(problem, solution, input, answer, recording)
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

// Runs a conversation again to get the transcript that the first run lacks. The verdict of the first run
// stands, so that a randomised solution gets no second chance.
Transcript rerun_for_transcript(const PreparedProblem& problem, const Invocation& solution,
                                const TestInput& input, const Blob& answer, const Interaction& first,
                                TestResult& result) {
  try {
    const Interaction second = interact(problem, solution, input, answer, Recording::required);
    if (second.solution.verdict != first.solution.verdict ||
        (problem.programs.checkers.empty() && second.checked.message != first.checked.message))
      result.message += "; the transcript is of a second run, which went differently";
    return second.transcript.value();
  } catch (const JudgeError&) {
    result.message += "; a second run, for the transcript, failed";
    return {};
  }
}

// Returns an excerpt around `offset` if it is set, and otherwise from the start of the text.
Excerpt evidence_excerpt(std::string_view text, std::optional<size_t> offset) {
  return offset ? excerpt_around(text, *offset) : excerpt_of_start(text, kLinesShown);
}

// Returns a short hash by which equal wrong outputs can be recognised. Whitespace around a small output is
// ignored.
std::string wrong_output_hash(const Blob& output) {
  constexpr size_t kHashBytes = 9;
  const Blob hashed = output.size() < Blob::kChunkSize ? Blob(trim(output)) : output;
  return base64_of(checksum_of("", hashed).substr(0, kHashBytes));
}

}  // namespace

std::string record_conversation(const PreparedProblem& problem, const Invocation& solution, TestInput input,
                                const Blob& answer) {
  Strings passes;
  while (passes.size() < problem.source->max_passes()) {
    Interaction run = run_pass(problem, solution, input, answer, Recording::required);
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
                                std::string_view input_name) {
  if (!problem.source->conventions.interactor_writes_answer || !problem.programs.reference ||
      !problem.programs.interactor)
    return "";
  Interaction run = interact(problem, problem.programs.reference->invocation(), input, "");
  if (run.solution.verdict != Verdict::accepted) problem.programs.reference->fail(run.solution, input_name);
  if (!run.checked.accepted) {
    throw JudgeError(fmt::format("{} rejects {} on {}: {}", problem.programs.interactor->title(),
                                 problem.programs.reference->title(), input_name, run.checked.message));
  }
  return std::move(run.left_for_checker);
}

TestResult unchecked_result(const Invocation& solution, const TestInput& input, const Execution& run) {
  TestResult result = result_of(solution, run);
  result.evidence = std::make_shared<Evidence>(Evidence{excerpt_of_start(input.text, kLinesShown),
                                                        {},
                                                        excerpt_of_start(run.outcome.output, kLinesShown),
                                                        diagnostics_excerpt(*solution.program, run.outcome)});
  result.output = run.outcome.output.text();
  return result;
}

TestResult run_unchecked(const Invocation& solution, const TestInput& input, std::string* output) {
  const Execution run = solve(solution, input);
  if (run.verdict == Verdict::accepted) return result_of(solution, run);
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
  // In a multi-pass problem, the checker writes the input of each further pass. The test reports the peak
  // usage over all passes.
  Usage peak = run.solution.outcome.usage;
  std::optional<TestInput> next_input;
  size_t pass = 1;
  for (; run.solution.verdict == Verdict::accepted && run.checked.feedback.contains(kNextPass); ++pass) {
    if (pass == problem.source->max_passes())
      throw JudgeError(
          fmt::format("the output validator asks for pass {}, and the problem allows {}", pass + 1, pass));
    next_input = {run.checked.feedback.extract(kNextPass).mapped(), "", input.settings, input.files,
                  run.checked.feedback};
    run = run_pass(problem, solution, *next_input, answer);
    Usage& usage = run.solution.outcome.usage;
    usage.cpu = std::max(usage.cpu, peak.cpu);
    usage.wall = std::max(usage.wall, peak.wall);
    usage.memory = std::max(usage.memory, peak.memory);
    peak = usage;
  }
  TestResult result = result_of(solution, run.solution, run.checked, problem.programs.interactor.has_value());
  if (problem.source->max_passes() > 1 && result.verdict != Verdict::accepted)
    result.message = fmt::format("in pass {}: {}", pass, result.message);
  answer.release();
  if (result.credit == 1) return result;

  RunOutcome& outcome = run.solution.outcome;
  std::optional<size_t> answer_offset;
  std::optional<size_t> output_offset;
  if (run.checked.difference) {
    answer_offset = run.checked.difference->answer_offset;
    output_offset = run.checked.difference->output_offset;
  }
  Evidence evidence{excerpt_of_start(next_input ? next_input->text : input.text, kLinesShown),
                    evidence_excerpt(answer, answer_offset), evidence_excerpt(outcome.output, output_offset),
                    diagnostics_excerpt(*solution.program, outcome)};
  if (problem.programs.interactor) {
    if (!run.transcript)
      run.transcript =
          rerun_for_transcript(problem, solution, next_input.value_or(input), answer, run, result);
    evidence.transcript = run.transcript->excerpt();
    outcome.output = with_final_newline(join(evidence.transcript->lines, "\n"));
  }
  result.evidence = std::make_shared<Evidence>(std::move(evidence));
  if (result.verdict == Verdict::wrong_answer && !problem.programs.interactor)
    result.output_hash = wrong_output_hash(outcome.output);
  input.text.release();
  answer.release();
  if (output != nullptr) *output = outcome.output.text();
  return result;
}

}  // namespace judge
