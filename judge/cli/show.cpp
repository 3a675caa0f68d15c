#include "judge/cli/command.h"
#include "judge/formats/load.h"
#include "judge/report/json.h"
#include "judge/report/statement.h"

namespace judge::cli {
namespace {

Exit show(Context& context) {
  const Problem problem = load_problem(context.given.text("PROBLEM").value());
  context.print(context.json() ? statement_json(problem) : render_statement(problem));
  return Exit::success;
}

}  // namespace

Command show_command() {
  return {"show", "Print a problem's statement, constraints and examples", {kProblem}, show};
}

}  // namespace judge::cli
