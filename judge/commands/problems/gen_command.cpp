#include <fmt/core.h>

#include "judge/commands/cli/command.h"
#include "judge/commands/problems/problem_reports.h"
#include "judge/core/formats/load.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/exchange/test_files.h"

namespace judge::cli {
namespace {

// Loads the PROBLEM argument, or builds a problem from --input and --reference.
Problem problem_to_write(const Context& context) {
  const std::optional<std::string> path = context.arguments.text("PROBLEM");
  if (path.has_value() == context.arguments.has("--input"))
    throw UserError("gen takes either a PROBLEM or --input");
  if (path && context.arguments.has("--reference"))
    throw UserError("--reference goes with --input; a PROBLEM names its own");
  if (path) return context.with_flags(load_problem(*path));
  Problem problem;
  problem.input = context.description();
  if (const auto reference = context.arguments.text("--reference")) problem.reference = {*reference};
  return problem;
}

Exit gen(Context& context) {
  constexpr size_t kDefaultCount = 10;
  const ParsedArguments& arguments = context.arguments;
  const Problem problem = problem_to_write(context);
  GenOptions options{arguments.text("--out").value(), arguments.number("--seed", 0, INT64_MAX).value_or(0),
                     arguments.number("--count", 1, kMaxTests), arguments.all("--test")};
  if (arguments.has("--test") && (options.count || arguments.has("--input")))
    throw UserError(
        {"--test"},
        "it selects among a problem's planned tests, so it cannot be combined with --count or --input");
  if (arguments.has("--input")) options.count = options.count.value_or(kDefaultCount);
  Evaluator evaluator(context.evaluator_options());
  const std::vector<WrittenPair> pairs = write_test_files(evaluator, problem, options);
  const char* with_answers = pairs.front().answer.empty() ? "" : " with answers";
  context.print(context.json() ? gen_json(options.seed, pairs)
                               : fmt::format("Wrote {}{} to {}\n", pluralize(pairs.size(), "test"),
                                             with_answers, printable_line(options.folder.native())));
  return Exit::success;
}

}  // namespace

Command gen_command() {
  return {"gen",
          {{kProblem.name, kProblem.help + "; or give --input"},
           kInput,
           kReference,
           {"--out", "The folder to write to", "DIR", Argument::Arity::once},
           {"--test", "Write only the tests that match, as for 'judge run'", "GLOB", Argument::Arity::any},
           {"--seed", "Generate other inputs than those of 'judge run', which has seed 0", "N"},
           kSeedFile,
           {"--count", "Write this many fresh tests instead of the planned ones", "N"}},
          gen};
}

}  // namespace judge::cli
