#include "judge/core/formats/shared_headers.h"

#include "judge/core/toolchain/local_files.h"

namespace judge {
namespace {

fs::path find_linked_header(const fs::path& folder, int depth, const fs::path& root) {
  const fs::path contest = root.parent_path();
  for (const std::string& name : visible_names(folder)) {
    const fs::path path = folder / name;
    std::error_code unreadable;
    const fs::file_status status = fs::symlink_status(path, unreadable);
    if (fs::is_directory(status) && depth > 0 && name != "data") {
      if (fs::path found = find_linked_header(path, depth - 1, root); !found.empty()) return found;
    }
    if (!fs::is_symlink(status) || !is_header(path)) continue;
    // The contest's top folder has its accounts.
    fs::path target = real_path(path);
    if (is_header(target) && is_within(target, contest) && !is_within(target, root) &&
        target.parent_path() != contest)
      return target;
  }
  return {};
}

}  // namespace

fs::path shared_header_folder(const fs::path& root) {
  constexpr int kMaxDepth = 2;  // as in output_validators/NAME/
  const fs::path contest = root.parent_path();
  if (!entry_exists(contest / "contest.yaml") && !entry_exists(contest / "problems.yaml")) return {};
  return find_linked_header(root, kMaxDepth, root).parent_path();
}

}  // namespace judge
