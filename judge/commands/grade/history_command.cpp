#include "judge/commands/grade/history.h"

#include <fmt/core.h>

#include "judge/commands/cli/command.h"
#include "judge/commands/grade/grade_reports.h"

namespace judge::cli {
namespace {

// Writes the stored files of each hand-in below `out`, in one folder for each run and download.
void export_hand_ins(const ClassHistory& history, const Store& store, const fs::path& out) {
  constexpr size_t kKeyPrefixLength = 6;
  for (ClassHistory::StoredHandIn attempt : history.attempts) {
    HandIn& hand_in = attempt.hand_in;
    // The store has the contents of a file only if the file has a hash.
    std::erase_if(hand_in.files, [](const SubmittedFile& file) { return file.hash.empty(); });
    // The folder's name includes the download's key, because two downloads of one run may have a file with
    // the same name.
    const std::string& key = hand_in.download.empty() ? hand_in.key : hand_in.download;
    store.restore(hand_in, out / fmt::format("run{}-{}", attempt.run, key.substr(0, kKeyPrefixLength)));
  }
}

// Runs `judge history`, which shows what was handed in and judged in an output folder of `judge grade`.
Exit history(Context& context) {
  const fs::path folder = context.arguments.text("DIR").value();
  if (!entry_exists(folder / kStoreFile))
    throw UserError(
        {folder},
        "this folder has no grading results; give the folder that you gave to 'judge grade' as --out");
  const std::optional<fs::path> out = context.arguments.text("--out");
  if (out && (out->empty() || entry_exists(*out)))
    throw UserError({*out}, "--out needs a folder that does not exist yet");
  const Store store(folder, {});
  const ClassHistory found = read_history(store, context.arguments.text("STUDENT"));
  if (out) export_hand_ins(found, store, *out);
  context.print(context.json() ? history_json(found) : render_history(found, context.paint));
  return Exit::success;
}

}  // namespace

Command history_command() {
  return {"history",
          {{"DIR", "The folder that you gave to 'judge grade' as --out", "", Argument::Arity::once},
           {"STUDENT", "A student's name or id, as the downloads have it; by default all students"},
           {"--out", "Also save the students' files in this new folder", "DIR"}},
          history};
}

}  // namespace judge::cli
