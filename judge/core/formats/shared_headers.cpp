#include "judge/core/formats/shared_headers.h"

#include "judge/core/toolchain/local_files.h"

namespace judge {
namespace {

// Searches `depth` levels below a folder for a link to a header that is elsewhere in the contest, and returns
// the first such link's target. `root` is the problem's folder.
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
    // A header in the contest's top folder is not accepted, because that folder also has the accounts and
    // their passwords.
    fs::path target = real_path(path);
    if (is_header(target) && is_within(target, contest) && !is_within(target, root) &&
        target.parent_path() != contest)
      return target;
  }
  return {};
}

}  // namespace

fs::path shared_header_folder(const fs::path& root) {
  // A link may be as deep as output_validators/NAME/.
  constexpr int kMaxDepth = 2;
  const fs::path contest = root.parent_path();
  if (!entry_exists(contest / "contest.yaml") && !entry_exists(contest / "problems.yaml")) return {};
  return find_linked_header(root, kMaxDepth, root).parent_path();
}

}  // namespace judge
