#include "judge/core/sandbox/view.h"

#include <fcntl.h>

#include <algorithm>
#include <optional>
#include <set>

#include "judge/core/support/fd.h"

namespace judge {
namespace {

// Resolves a path as the kernel would, and records each symbolic link on the way in `links`. Returns nullopt
// if the path does not exist or its links nest too deep.
std::optional<fs::path> resolve_links(const fs::path& path, std::map<std::string, std::string>& links,
                                      int depth = 0) {
  constexpr int kMaxDepth = 16;
  fs::path real = "/";
  for (const fs::path& name : path.relative_path()) {
    if (name.empty() || name == ".") continue;
    real = name == ".." ? real.parent_path() : real / name;
    std::error_code error;
    const fs::file_status status = fs::symlink_status(real, error);
    if (error || depth > kMaxDepth) return std::nullopt;
    if (!fs::is_symlink(status)) continue;
    const fs::path target = fs::read_symlink(real, error);
    const std::optional<fs::path> resolved = resolve_links(real.parent_path() / target, links, depth + 1);
    if (error || !resolved) return std::nullopt;
    links[real] = *resolved;
    real = *resolved;
  }
  return real;
}

// Adds `path` to `readable`. If a hidden path lies inside it, adds its other contents one by one instead.
void grant(const fs::path& path, const std::vector<fs::path>& hidden, std::set<fs::path>& readable,
           std::map<std::string, std::string>& links) {
  const auto lies_within = [&](const fs::path& hidden_path) { return is_within(hidden_path, path); };
  if (std::ranges::none_of(hidden, lies_within)) {
    readable.insert(path);
    return;
  }
  if (std::ranges::find(hidden, path) != hidden.end()) return;
  for (const std::string& name : names_in(path)) {
    std::error_code error;
    const fs::path target = fs::read_symlink(path / name, error);
    if (error) {
      grant(path / name, hidden, readable, links);
    } else {
      links[path / name] = target;
    }
  }
}

}  // namespace

View make_view(const std::vector<fs::path>& granted, const std::vector<fs::path>& hidden) {
  View view;
  std::set<fs::path> readable;
  for (const fs::path& path : granted) {
    if (const std::optional<fs::path> real = resolve_links(path, view.links))
      grant(*real, hidden, readable, view.links);
  }
  // Drop each path that lies inside another. Paths sort by component, so a folder's contents directly follow
  // the folder.
  for (const fs::path& path : readable) {
    if (view.readable.empty() || !is_within(path, view.readable.back())) view.readable.push_back(path);
  }
  // A link inside a readable folder is visible already, and need not be created.
  std::erase_if(view.links, [&](const auto& link) {
    return std::ranges::any_of(
        view.readable, [&](const std::string& folder) { return link.first.starts_with(folder + "/"); });
  });
  return view;
}

}  // namespace judge
