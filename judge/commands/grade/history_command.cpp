#include "judge/commands/grade/history.h"

#include <fmt/core.h>

#include "judge/commands/cli/command.h"
#include "judge/commands/grade/grade_reports.h"

namespace judge::cli {
namespace {

Exit history(Context& context) {
  const fs::path folder = context.arguments.text("DIR").value();
  if (!entry_exists(folder / kStoreFile))
    throw UserError({folder}, "this is not the --out folder of a 'judge grade'");
  const std::optional<fs::path> out = context.arguments.text("--out");
  if (out && (out->empty() || entry_exists(*out)))
    throw UserError({*out}, "--out needs a folder that does not exist yet");
  const Store store(folder, {});
  const ClassHistory found = read_history(store, context.arguments.text("STUDENT"));
  for (ClassHistory::StoredHandIn attempt :
       out ? found.attempts : std::vector<ClassHistory::StoredHandIn>()) {
    std::erase_if(attempt.hand_in.files, [](const SubmittedFile& file) { return file.hash.empty(); });
    // Two downloads of one run may have a file of the same name.
    store.restore(
        attempt.hand_in,
        *out / fmt::format("run{}-{}", attempt.run,
                           (attempt.hand_in.download.empty() ? attempt.hand_in.key : attempt.hand_in.download)
                               .substr(0, 6)));
  }
  context.print(context.json() ? history_json(found) : render_history(found, context.paint));
  return Exit::success;
}

}  // namespace

Command history_command() {
  return {"history",
          {{"DIR", "The folder that was given to --out", "", Argument::Arity::once},
           {"STUDENT", "A name or id in the downloads; by default everyone"},
           {"--out", "Also write the files that were handed in to this new folder", "DIR"}},
          history};
}

}  // namespace judge::cli
