#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "judge/core/support/blob.h"
#include "judge/core/support/units.h"

namespace judge {

namespace fs = std::filesystem;

// Contents by relative path.
using FileSet = std::map<std::string, std::string>;

// Reads a regular file. Throws UserError naming it if that fails or it is larger than `limit`.
std::string read_file(const fs::path& path, Size limit);
// The same for a file that nobody cuts short while the result is in use.
Blob map_file(const fs::path& path, Size limit);

// Creates or replaces a file, with exactly these permissions whatever the umask. Throws JudgeError.
void write_file(const fs::path& path, std::string_view bytes, mode_t permissions = 0644);

// Writes one of the user's files, with the usual permissions. It appears whole or not at all. Throws
// JudgeError.
void replace_file(const fs::path& path, std::string_view bytes);

// Creates a folder and its missing parents, with exactly these permissions. Throws JudgeError.
void make_folders(const fs::path& path, mode_t permissions);

// The same for one of the user's, with the usual permissions. Throws UserError.
void create_folder(const fs::path& path);

// Whether it can name a file in a folder, and is fit to show.
bool is_plain_name(const std::string& name);

// Whether anything has this name, even a link that leads nowhere.
bool entry_exists(const fs::path& path);
// Throws UserError, which names its target, if the path is such a link.
void refuse_broken_link(const fs::path& path);

// Links are followed.
bool is_folder(const fs::path& path);

// Whether `path` is `folder` or lies below it. Compares names only, so pass canonical paths.
bool is_within(const fs::path& path, const fs::path& folder);

// The absolute path with symbolic links resolved as far as they exist.
fs::path real_path(const fs::path& path);

// The path from the working folder, if that is shorter. For showing.
fs::path shortest_path(const fs::path& path);

// The names in a folder that do not start with a dot, sorted; none if it cannot be listed.
std::vector<std::string> visible_names(const fs::path& folder);

// Empties a folder that a hostile program may have filled: any depth, any permissions, links not followed.
// Nothing may be writing to it. False if something is left.
bool empty_folder(int folder);

// Removes a folder and everything in it in the same way.
bool remove_folder(const fs::path& path);

// A new private folder, removed with this object.
class TemporaryFolder : boost::noncopyable {
 public:
  // `prefix` is a path, to which random characters are added.
  explicit TemporaryFolder(const fs::path& prefix);
  ~TemporaryFolder() { remove_folder(path_); }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace judge
