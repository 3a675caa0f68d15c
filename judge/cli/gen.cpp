#include <fmt/core.h>

#include "judge/cli/command.h"
#include "judge/exchange/test_files.h"
#include "judge/formats/load.h"
#include "judge/report/json.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::cli {
namespace {

Exit gen(Context& context) {
  const Given& given = context.given;
  const Problem problem = load_problem(given.text("PROBLEM").value());
  const GenOptions options{given.text("--out").value(), given.number("--seed", 0, INT64_MAX).value_or(0),
                           given.number("--count", 1, kMostTests)};
  Evaluator evaluator(context.evaluator_options());
  const std::vector<WrittenPair> pairs = write_test_files(evaluator, problem, options);
  context.print(context.json() ? gen_json(options.seed, pairs)
                               : fmt::format("Wrote {} with answers to {}\n", counted(pairs.size(), "test"),
                                             printable_line(options.folder.native())));
  return Exit::success;
}

}  // namespace

Command gen_command() {
  return {"gen",
          "Write a problem's tests as .in and .ans files",
          {kProblem,
           {"--out", "The folder to write to", "DIR", Argument::Times::once},
           {"--seed", "Generate other inputs than those of 'judge run', which has seed 0", "N"},
           {"--count", "Write this many fresh tests instead of the planned ones", "N"}},
          gen};
}

}  // namespace judge::cli
