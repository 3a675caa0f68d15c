#include "judge/commands/run/run_stdin.h"

#include "judge/commands/run/run_json.h"
#include "judge/commands/run/run_text.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::cli {
namespace {

// Writes a solution's output unchanged, except that on a terminal its control characters are made harmless.
void forward_output(Context& context, int descriptor, std::string_view bytes) {
  if (bytes.empty()) return;
  context.status.print([&] {
    if (write_all(descriptor, ::isatty(descriptor) != 0 ? std::string_view(printable(bytes)) : bytes)) return;
    if (errno == EPIPE) throw Interrupted();
    throw std::runtime_error(with_errno("cannot pass on the output"));
  });
}

}  // namespace

Exit run_on_stdin(Context& context, Evaluator& evaluator, const Problem& problem, RunOptions options) {
  const std::string name = context.arguments.text("--stdin").value();
  const bool is_typed = name == "-" && ::isatty(STDIN_FILENO) != 0;
  const bool uses_files =
      problem.settings && !(problem.settings->input_file + problem.settings->output_file).empty();
  // Typed input reaches the solution line by line where that is possible. Otherwise all of it is read first.
  const bool is_interactive = is_typed && !context.json() && problem.function() == nullptr && !uses_files;
  if (is_interactive) {
    options.terminal = [&](std::string_view output, std::string_view diagnostics) {
      forward_output(context, STDERR_FILENO, diagnostics);
      forward_output(context, STDOUT_FILENO, output);
    };
  } else if (is_typed) {
    context.status.note("type the input; Ctrl-D ends it");
  }
  options.only_input = {
      .name = name,
      .group = SIZE_MAX,
      .source = WrittenTest{.input = is_interactive ? "" : read_file_or_stdin(name, input::kMaxInputSize),
                            .input_start = {name, 1, 1},
                            .input_is_block = true}};
  options.keeps_diagnostics = true;
  options.events.on_start = [&](const Judgement& result) {
    if (!context.json())
      forward_output(context, STDERR_FILENO, printable(with_final_newline(result.warnings)));
    if (is_interactive) context.status.note("type the input; Ctrl-D ends it");
  };
  const PrepareOptions preparation = context.prepare_options();
  const Judgement result = run_solutions(evaluator, problem, preparation, options).at(0);

  if (context.json()) {
    context.print(run_json(problem, limits_for(problem, preparation), evaluator.isolation.tier, {result}));
  } else if (result.unjudged.empty()) {
    forward_output(context, STDERR_FILENO, printable(result.message) + "\n");
    context.status.note(fmt::format("{} ({})", code_of(result.verdict), name_of(result.verdict)));
  } else {
    const TestResult& run = result.unjudged.front();
    const std::string& output = run.output.value();
    forward_output(context, STDERR_FILENO, with_final_newline(run.diagnostics.value_or("")));
    forward_output(context, STDOUT_FILENO,
                   ::isatty(STDOUT_FILENO) != 0 ? with_final_newline(output) : output);
    if (is_failure(run.verdict) || ::isatty(STDERR_FILENO) != 0)
      context.status.note(render_ending(run, Paint::plain()));
    for (const std::string& note : result.notes) context.status.note(note);
  }
  if (result.verdict == Verdict::judge_error) return Exit::judge_failed;
  return is_failure(result.verdict) ? Exit::rejected : Exit::success;
}

}  // namespace judge::cli
