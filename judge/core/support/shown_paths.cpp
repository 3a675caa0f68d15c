#include "judge/core/support/shown_paths.h"

#include <mutex>

#include "judge/core/support/text.h"

namespace judge {
namespace {

std::mutex mutex;
std::vector<std::string> prefixes;

}  // namespace

void hide_path_prefix(const fs::path& folder) {
  const std::scoped_lock lock(mutex);
  prefixes.push_back(folder.native() + "/");
}

std::string without_hidden_prefixes(std::string_view text) {
  const std::scoped_lock lock(mutex);
  std::string shown(text);
  for (const std::string& prefix : prefixes) shown = replace_all(shown, prefix, "");
  return shown;
}

}  // namespace judge
