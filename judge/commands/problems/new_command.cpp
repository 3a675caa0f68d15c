#include "judge/commands/cli/command.h"
#include "judge/exchange/scaffold.h"
#include "judge/render/json.h"

namespace judge::cli {
namespace {

Exit scaffold(Context& context) {
  const fs::path folder = context.arguments.text("DIR").value();
  const Yaml type{.where = {"--type"},
                  .scalar = context.arguments.text("--type").value_or(kScaffolds.front())};
  const std::vector<fs::path> files =
      scaffold_problem(folder, type.text() == "manager" ? "communication" : type.one_of("type", kScaffolds));
  std::string text = "Wrote\n";
  for (const fs::path& file : files) text += indented(file.native(), 2);
  text += "Try\n";
  for (const fs::path& file : files) {
    const fs::path verdict = file.parent_path().filename();
    if (file.parent_path().parent_path().filename() != "solutions") continue;
    text += indented(context.command_line({verdict == "accepted" ? "run" : "stress", folder, file}, {}), 2);
  }
  text += indented(context.command_line({"validate", folder}, {}), 2);
  context.print(context.json() ? files_json(files) : text);
  return Exit::success;
}

}  // namespace

Command new_command() {
  return {"new",
          {{"DIR", "The problem's folder", "", Argument::Arity::once},
           {"--type", "The task type: batch (the default), grader, output-only or communication", "TYPE",
            Argument::Arity::optional, kScaffolds}},
          scaffold};
}

}  // namespace judge::cli
