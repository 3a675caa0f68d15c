#include "judge/commands/run/run_stdin.h"

#include <fcntl.h>

#include "judge/commands/run/run_json.h"
#include "judge/commands/run/run_text.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::cli {
namespace {

// A pipe or a terminal may keep it waiting.
std::string read_input(const std::string& name) {
  const Fd file(name == "-" ? ::dup(STDIN_FILENO) : ::open(name.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::string text;
  std::string piece(kib(64).bytes, ' ');
  while (file) {
    wait_unless_interrupted(file.get(), kNoTimeout);
    const ssize_t count = ::read(file.get(), piece.data(), piece.size());
    if (count == 0) return text;
    if (count < 0) break;
    if (text.append(piece, 0, static_cast<size_t>(count)).size() > input::kMaxInputSize.bytes)
      throw UserError({name}, "it is larger than the limit of " + to_text(input::kMaxInputSize));
  }
  throw UserError({name}, with_errno("cannot read it"));
}

// Byte for byte, unless a terminal could be steered by it.
void pass_on(Context& context, int descriptor, std::string_view bytes) {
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
  const bool converses = is_typed && !context.json() && problem.function() == nullptr && !uses_files;
  if (converses) {
    options.terminal = [&](std::string_view output, std::string_view diagnostics) {
      pass_on(context, STDERR_FILENO, diagnostics);
      pass_on(context, STDOUT_FILENO, output);
    };
  } else if (is_typed) {
    context.status.note("type the input; Ctrl-D ends it");
  }
  options.only_input = {name, SIZE_MAX, WrittenTest{converses ? "" : read_input(name), {name, 1, 1}, true}};
  options.keeps_diagnostics = true;
  options.events.on_start = [&](const Judgement& result) {
    if (!context.json()) pass_on(context, STDERR_FILENO, printable(with_final_newline(result.warnings)));
    if (converses) context.status.note("type the input; Ctrl-D ends it");
  };
  const PrepareOptions preparation = context.prepare_options();
  const Judgement result = run_solutions(evaluator, problem, preparation, options).at(0);

  if (context.json()) {
    context.print(run_json(problem, limits_for(problem, preparation), evaluator.isolation.tier, {result}));
  } else if (result.unjudged.empty()) {
    pass_on(context, STDERR_FILENO, printable(result.message) + "\n");
    context.status.note(fmt::format("{} ({})", code_of(result.verdict), name_of(result.verdict)));
  } else {
    const TestResult& run = result.unjudged.front();
    const std::string& output = run.output.value();
    pass_on(context, STDERR_FILENO, with_final_newline(run.diagnostics.value_or("")));
    pass_on(context, STDOUT_FILENO, ::isatty(STDOUT_FILENO) != 0 ? with_final_newline(output) : output);
    if (is_failure(run.verdict) || ::isatty(STDERR_FILENO) != 0)
      context.status.note(render_ending(run, Paint(false)));
    for (const std::string& note : result.notes) context.status.note(note);
  }
  if (result.verdict == Verdict::judge_error) return Exit::judge_failed;
  return is_failure(result.verdict) ? Exit::rejected : Exit::success;
}

}  // namespace judge::cli
