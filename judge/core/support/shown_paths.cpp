#include "judge/core/support/shown_paths.h"

#include <mutex>

#include "judge/core/support/text.h"

namespace judge {
namespace {

std::mutex mutex;
std::vector<std::string> prefixes;

}  // namespace

void leave_out_of_paths(const fs::path& folder) {
  const std::scoped_lock lock(mutex);
  prefixes.push_back(folder.native() + "/");
}

std::string with_shown_paths(std::string_view text) {
  const std::scoped_lock lock(mutex);
  std::string shown(text);
  for (const std::string& prefix : prefixes) shown = replace_all(shown, prefix, "");
  return shown;
}

}  // namespace judge
