#include <fmt/core.h>

#include "judge/commands/cli/command.h"
#include "judge/commands/problems/problem_reports.h"
#include "judge/core/formats/load.h"
#include "judge/core/formats/seed_file.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/exchange/autograder.h"
#include "judge/exchange/icpc_export.h"

namespace judge::cli {
namespace {

const Strings kFormats{"icpc-legacy", "icpc-2025-09", "gradescope"};

Exit export_problem(Context& context) {
  const Yaml format{.where = {"--format"},
                    .scalar = context.arguments.text("--format").value_or(kFormats.front())};
  const PackageVersion version = format.one_of("format", kFormats) == kFormats.front()
                                     ? PackageVersion::legacy
                                     : PackageVersion::v2025_09;
  Problem problem = load_problem(context.arguments.text("PROBLEM").value());
  Evaluator evaluator(context.evaluator_options());
  if (problem.needs_secret_seed() && problem.seed_source == SeedSource::none) {
    evaluator.notify(save_seed(problem, new_seed())
                         ? saved_seed_notice(problem)
                         : problem.name +
                               ": a secret seed cannot be saved beside the problem, so each export gets "
                               "different hidden tests");
  }
  if (format.text() == "gradescope") {
    const fs::path out = context.arguments.text("--out").value_or(problem.name + "-autograder.zip");
    const Exported exported = export_autograder(evaluator, problem, out);
    context.print(context.json()
                      ? export_json(exported)
                      : fmt::format("Wrote an autograder with {} to {}\n", pluralize(exported.tests, "test"),
                                    printable_line(out.native())));
    return Exit::success;
  }
  const Exported exported = export_icpc(
      evaluator, problem, context.arguments.text("--out").value_or(problem.name + ".zip"), version);
  for (const std::string& notice : exported.notices) evaluator.notify(notice);
  context.print(
      context.json()
          ? export_json(exported)
          : fmt::format("Wrote an ICPC package with {} and {} to {}\n", pluralize(exported.tests, "test"),
                        pluralize(exported.solutions, "solution"), printable_line(exported.path.native())));
  return Exit::success;
}

}  // namespace

Command export_command() {
  return {"export",
          {kProblem,
           {"-o,--out", "A new folder, or a .zip file; by default NAME.zip", "PATH"},
           {"--format", "icpc-legacy (the default), icpc-2025-09 or gradescope", "FORMAT",
            Argument::Arity::optional, kFormats}},
          export_problem};
}

}  // namespace judge::cli
