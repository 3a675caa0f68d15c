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

// A set of files, as a map from each file's relative path to its contents.
using FileSet = std::map<std::string, std::string>;

// Reads a regular file. Throws a UserError that names the file if it cannot be read or is larger than
// `limit`.
std::string read_file(const fs::path& path, Size limit);
// Works like read_file(), but maps a large file into memory. Nobody may truncate the file while the result is
// in use.
Blob map_file(const fs::path& path, Size limit);

// Creates or replaces a file, with exactly these permissions whatever the umask. Throws JudgeError.
void write_file(const fs::path& path, std::string_view bytes, mode_t permissions = 0644);

// Writes one of the user's files atomically, with the permissions that the umask allows. Throws JudgeError.
void replace_file(const fs::path& path, std::string_view bytes);

// Creates a folder and its missing parents, with exactly these permissions. Throws JudgeError.
void make_folders(const fs::path& path, mode_t permissions);

// Creates one of the user's folders and its missing parents, with the permissions that the umask allows.
// Throws UserError.
void create_folder(const fs::path& path);

// Returns whether `name` is a valid file name with no folder part and no unprintable characters.
bool is_plain_name(const std::string& name);

// Returns whether anything exists at this path, even a broken symbolic link.
bool entry_exists(const fs::path& path);
// Throws a UserError that names the link's target if the path is a broken symbolic link.
void reject_broken_link(const fs::path& path);

// Returns whether the path is a folder, or a symbolic link to a folder.
bool is_folder(const fs::path& path);

// Returns whether `path` is `folder` or lies below it. Only names are compared, so pass canonical paths.
bool is_within(const fs::path& path, const fs::path& folder);

// Returns the absolute path, with symbolic links resolved in the part of it that exists.
fs::path real_path(const fs::path& path);

// Returns the path as it should be shown to the user: without a prefix given to hide_path_prefix(), or else
// relative to the working folder if that is shorter.
fs::path shortest_path(const fs::path& path);

// Returns the sorted names in a folder that do not start with a dot. The list is empty if the folder cannot
// be read.
std::vector<std::string> visible_names(const fs::path& folder);

// Empties an open folder that a hostile program may have filled. It copes with any depth and any permissions,
// and does not follow links. Nothing may be writing to the folder. Returns false if something is left.
bool empty_folder(int folder);

// Empties a folder with empty_folder() and removes it. Returns true if the folder is gone or never existed.
bool remove_folder(const fs::path& path);

// A new private folder, which is removed with its contents when this object is destroyed.
class TemporaryFolder : boost::noncopyable {
 public:
  // The folder's path is `prefix` followed by random characters.
  explicit TemporaryFolder(const fs::path& prefix);
  ~TemporaryFolder() { remove_folder(path_); }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace judge
