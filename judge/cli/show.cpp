#include "judge/cli/command.h"
#include "judge/formats/load.h"
#include "judge/report/json.h"
#include "judge/report/statement.h"

namespace judge::cli {
namespace {

Exit show(Context& context) {
  const Problem problem = load_problem(context.given.text("PROBLEM").value());
  const bool html = context.given.has("--html");
  if (html && context.json()) throw UserError("--html and --json both say what to print: give one");
  context.print(html             ? statement_html(problem)
                : context.json() ? statement_json(problem)
                                 : render_statement(problem));
  return Exit::success;
}

}  // namespace

Command show_command() {
  return {"show",
          "Print a problem's statement, constraints and examples",
          {kProblem, {"--html", "Print it as a page that needs no network, with its math typeset"}},
          show};
}

}  // namespace judge::cli
