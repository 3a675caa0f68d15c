#include "judge/cli/command.h"
#include "judge/formats/load.h"
#include "judge/report/json.h"
#include "judge/report/statement.h"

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

Command list_command() { return {"list", "List the bundled problems", {}, list}; }

}  // namespace judge::cli
