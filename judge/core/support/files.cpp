#include "judge/core/support/files.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>

#include "judge/core/support/error.h"
#include "judge/core/support/fd.h"
#include "judge/core/support/shown_paths.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Unlinks `name` and returns true. If `name` is a folder, makes it accessible instead and returns false.
bool unlink_unless_folder(int parent, const std::string& name) {
  if (::unlinkat(parent, name.c_str(), 0) == 0 || errno != EISDIR) return true;
  ::fchmodat(parent, name.c_str(), S_IRWXU, 0);
  return false;
}

// Opens a regular file of at most `limit` bytes and returns what `load(descriptor, max_bytes)` reads from it.
// Throws UserError.
template <typename Load>
auto load_regular_file(const fs::path& path, Size limit, Load load) {
  const Location where{path.string()};
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0) throw UserError(where, with_errno("cannot read it"));
  if (S_ISDIR(status.st_mode)) throw UserError(where, "this is a folder, not a file");
  if (!S_ISREG(status.st_mode)) throw UserError(where, "this is not a regular file");
  if (static_cast<uint64_t>(status.st_size) <= limit.bytes) {
    auto bytes = load(file.get(), limit.bytes + 1);
    if (!bytes) throw UserError(where, with_errno("cannot read it"));
    if (bytes->size() <= limit.bytes) return std::move(*bytes);
  }
  throw UserError(where, "the file is larger than the limit of " + to_text(limit));
}

}  // namespace

std::string read_file(const fs::path& path, Size limit) { return load_regular_file(path, limit, read_up_to); }

Blob map_file(const fs::path& path, Size limit) {
  return load_regular_file(path, limit,
                           [](int file, size_t max_bytes) { return Blob::of_file(file, max_bytes); });
}

void write_file(const fs::path& path, std::string_view bytes, mode_t permissions) {
  const Fd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, permissions));
  if (!file || ::fchmod(file.get(), permissions) != 0 || !write_all(file.get(), bytes)) {
    throw_system_error("cannot write " + path.string());
  }
}

void replace_file(const fs::path& path, std::string_view bytes) {
  const fs::path partial = path.parent_path() / (".judge-partial-" + std::to_string(::getpid()));
  const Fd file(::open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file && write_all(file.get(), bytes) && ::rename(partial.c_str(), path.c_str()) == 0) return;
  const int saved_errno = errno;
  if (file) ::unlink(partial.c_str());
  errno = saved_errno;
  throw_system_error("cannot write " + path.string());
}

void make_folders(const fs::path& path, mode_t permissions) {
  if (path.empty() || is_folder(path)) return;
  make_folders(path.parent_path(), permissions);
  if (::mkdir(path.c_str(), permissions) == 0) {
    ::chmod(path.c_str(), permissions);
  } else if (errno != EEXIST) {
    throw_system_error("cannot create " + path.string());
  }
}

void create_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(real_path(path), error);
  if (error) throw UserError({path}, "cannot create this folder: " + error.message());
}

bool is_plain_name(const std::string& name) {
  return !name.empty() && name.size() <= NAME_MAX && name != "." && name != ".." &&
         name.find_first_of("/\\") == std::string::npos && printable_line(name) == name;
}

bool entry_exists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

void reject_broken_link(const fs::path& path) {
  std::error_code error;
  const fs::path target = fs::read_symlink(path, error);
  if (!error && !fs::exists(path, error))
    throw UserError({path}, fmt::format("this link is broken: it leads to {}, {}", quote(target.native()),
                                        error ? "which ends in a loop of links" : "which does not exist"));
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path.empty() ? "." : path, error);
  fs::path real = fs::weakly_canonical(absolute, error);
  if (error) real = absolute.lexically_normal();
  return real.has_filename() ? real : real.parent_path();
}

fs::path shortest_path(const fs::path& path) {
  if (fs::path shown = without_hidden_prefixes(path.native()); shown != path) return shown;
  const fs::path relative = real_path(path).lexically_relative(real_path("."));
  return !relative.empty() && relative.native().size() < path.native().size() ? relative : path;
}

std::vector<std::string> visible_names(const fs::path& folder) {
  std::vector<std::string> names = names_in(folder / ".");
  std::erase_if(names, [](const std::string& name) { return name.starts_with('.'); });
  std::ranges::sort(names);
  return names;
}

bool empty_folder(int folder) {
  // Subfolders are moved up to the top instead of entered, so depth costs neither stack nor descriptors.
  uint64_t moved = 0;
  while (true) {
    const auto names = list_folder(folder, ".");
    if (!names || names->empty()) return names.has_value();
    const uint64_t moved_before = moved;
    for (const std::string& name : *names) {
      if (unlink_unless_folder(folder, name)) continue;
      for (const std::string& child :
           list_folder(folder, name.c_str()).value_or(std::vector<std::string>())) {
        const std::string path = (fs::path(name) / child).string();
        if (unlink_unless_folder(folder, path)) continue;
        std::string free_name;
        do {
          free_name = ".moved-" + std::to_string(moved++);
        } while (::faccessat(folder, free_name.c_str(), F_OK, AT_SYMLINK_NOFOLLOW) == 0);
        if (::renameat(folder, path.c_str(), folder, free_name.c_str()) != 0) return false;
      }
      ::unlinkat(folder, name.c_str(), AT_REMOVEDIR);
    }
    // A pass that moved no subfolder up has removed all that can be removed.
    if (moved == moved_before) return list_folder(folder, ".") == std::vector<std::string>();
  }
}

bool remove_folder(const fs::path& path) {
  if (::rmdir(path.c_str()) == 0 || errno == ENOENT) return true;
  const Fd folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  return folder && empty_folder(folder.get()) && ::rmdir(path.c_str()) == 0;
}

TemporaryFolder::TemporaryFolder(const fs::path& prefix) {
  std::string name = prefix.string() + "XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw_system_error("cannot create a folder in " + prefix.parent_path().string());
  }
  path_ = name;
}

}  // namespace judge
