#include "judge/exchange/scaffold.h"

#include "judge/core/support/error.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

std::vector<fs::path> scaffold_problem(const fs::path& folder, const std::string& type) {
  const fs::path source_folder = share_folder() / "scaffold" / type;
  // The starter files have the placeholders TITLE, for the folder's name as a quoted YAML string, and SEED,
  // for a random secret.
  const std::string title =
      "'" + replace_all(printable_line(real_path(folder).filename().native()), "'", "''") + "'";
  std::map<fs::path, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source_folder)) {
    if (!entry.is_regular_file()) continue;
    const fs::path target = (folder / entry.path().lexically_relative(source_folder)).lexically_normal();
    if (entry_exists(target)) throw UserError({target}, "this file exists already; nothing was written");
    files[target] =
        replace_all(replace_all(read_file(entry.path(), mib(1)), "SEED", random_name()), "TITLE", title);
  }
  for (const auto& file : files) create_folder(file.first.parent_path());
  std::vector<fs::path> written;
  for (const auto& [path, contents] : files) {
    replace_file(path, contents);
    written.push_back(path);
  }
  return written;
}

}  // namespace judge
