#include "judge/commands/cli/command.h"
#include "judge/exchange/topcoder.h"
#include "judge/render/json.h"

namespace judge::cli {
namespace {

Exit import(Context& context) {
  const fs::path file =
      import_topcoder(context.arguments.text("FILE").value(), context.arguments.text("--out"));
  context.print(context.json() ? files_json({file})
                               : "Wrote\n" + indented(file.native(), 2) + "Try\n" +
                                     indented(context.command_line({"run", file, "SOLUTION"}, {}), 2));
  return Exit::success;
}

}  // namespace

Command import_command() {
  return {"import",
          {{"FILE", "A TopCoder problem statement", "", Argument::Arity::once},
           {"-o,--out", "The problem's folder, or its .yaml file; by default a folder named after the class",
            "PATH"}},
          import};
}

}  // namespace judge::cli
