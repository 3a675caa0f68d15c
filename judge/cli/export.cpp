#include <fmt/core.h>

#include "judge/cli/command.h"
#include "judge/exchange/icpc_export.h"
#include "judge/formats/load.h"
#include "judge/report/json.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::cli {
namespace {

Exit export_problem(Context& context) {
  const Problem problem = load_problem(context.given.text("PROBLEM").value());
  Evaluator evaluator(context.evaluator_options());
  const Exported exported =
      export_icpc(evaluator, problem, context.given.text("--out").value_or(problem.name + ".zip"));
  for (const std::string& notice : exported.notices) evaluator.notify(notice);
  context.print(context.json()
                    ? export_json(exported)
                    : fmt::format("Wrote an ICPC package with {} and {} to {}\n",
                                  counted(exported.tests, "test"), counted(exported.solutions, "solution"),
                                  printable_line(exported.path.native())));
  return Exit::success;
}

}  // namespace

Command export_command() {
  return {"export",
          "Write a problem as an ICPC package, for DOMjudge or Kattis",
          {kProblem, {"-o,--out", "A new folder, or a .zip file; by default NAME.zip", "PATH"}},
          export_problem};
}

}  // namespace judge::cli
