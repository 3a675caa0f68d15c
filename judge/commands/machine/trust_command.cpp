#include "judge/commands/cli/command.h"
#include "judge/core/support/unicode.h"
#include "judge/render/json.h"

namespace judge::cli {
namespace {

Exit trust(Context& context) {
  fs::path file = context.arguments.text("DIR").value_or(".");
  if (file.filename() != kFolderConfig) file /= kFolderConfig;
  if (!file.has_parent_path()) file = "." / file;
  const bool revokes = context.arguments.has("--revoke");
  if (revokes) {
    distrust_config(file);
  } else {
    trust_config(file);
  }
  const char* state = revokes ? " is not trusted.\n" : " is trusted until it changes.\n";
  context.print(context.json() ? files_json({file}) : printable_line(file.native()) + state);
  return Exit::success;
}

}  // namespace

Command trust_command() {
  return {
      "trust",
      {{"DIR", "The folder; by default this one"}, {"--revoke", "Stop trusting the folder's .judge.yaml"}},
      trust};
}

}  // namespace judge::cli
