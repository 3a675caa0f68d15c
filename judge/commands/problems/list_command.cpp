#include "judge/commands/cli/command.h"
#include "judge/commands/problems/problem_reports.h"
#include "judge/core/formats/load.h"
#include "judge/statement/statement_text.h"

namespace judge::cli {
namespace {

Exit list(Context& context) {
  std::vector<Problem> problems;
  for (const std::string& name : bundled_problem_names())
    problems.push_back(load_problem(bundled_problem_file(name)));
  context.print(context.json() ? problem_list_json(problems) : render_problem_list(problems));
  return Exit::success;
}

}  // namespace

Command list_command() { return {"list", {}, list}; }

}  // namespace judge::cli
