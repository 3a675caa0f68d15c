#include "judge/core/sandbox/workspace.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <mutex>

#include "judge/core/sandbox/protocol.h"
#include "judge/core/support/error.h"
#include "judge/core/support/paths.h"

namespace judge {
namespace {

constexpr std::string_view kWorkspacePrefix = "judge-work-";
// This file is created once the workspace is locked, so that a workspace that is still being set up is never
// mistaken for an abandoned one.
constexpr const char* kLockedMarker = "locked";

bool everyone_can_enter(const fs::path& folder) {
  struct stat status {};
  if (::stat(folder.c_str(), &status) != 0 || (status.st_mode & S_IXOTH) == 0) return false;
  return folder == folder.root_path() || everyone_can_enter(folder.parent_path());
}

// Returns the first temporary folder that is writable, allows programs to be run, and can be reached by the
// sandbox's user.
fs::path choose_parent() {
  const std::string preferred = environment_variable("TMPDIR").value_or("/tmp");
  for (const char* candidate : {preferred.c_str(), "/tmp", "/var/tmp", "/dev/shm"}) {
    fs::path folder = real_path(candidate);
    struct statvfs mount {};
    if (::statvfs(folder.c_str(), &mount) == 0 && (mount.f_flag & ST_NOEXEC) == 0 &&
        ::access(folder.c_str(), W_OK | X_OK) == 0 && (::geteuid() != 0 || everyone_can_enter(folder))) {
      return folder;
    }
  }
  throw UserError("no temporary folder can be written to and run programs from; set TMPDIR to one");
}

Fd open_folder(const fs::path& path) {
  return Fd(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

// Removes this user's workspaces in `parent` that no running judge has locked.
void remove_abandoned_workspaces(const fs::path& parent) {
  for (const std::string& name : names_in(parent)) {
    if (!name.starts_with(kWorkspacePrefix)) continue;
    const Fd folder = open_folder(parent / name);
    struct stat status {};
    if (folder && ::fstat(folder.get(), &status) == 0 && status.st_uid == ::geteuid() &&
        ::faccessat(folder.get(), kLockedMarker, F_OK, 0) == 0 &&
        ::flock(folder.get(), LOCK_EX | LOCK_NB) == 0 && empty_folder(folder.get())) {
      ::rmdir((parent / name).c_str());
    }
  }
}

}  // namespace

Workspace::Workspace() : folder_(choose_parent() / kWorkspacePrefix) {
  remove_abandoned_workspaces(path().parent_path());
  lock_and_share();
}

// Locks the workspace. If the judge is root, also lets the sandbox's group enter the workspace, but not list
// it.
void Workspace::lock_and_share() const {
  lock_ = open_folder(path());
  if (::flock(lock_.get(), LOCK_EX) == 0) write_file(path() / kLockedMarker, "");
  if (::geteuid() == 0 && ::chown(path().c_str(), 0, kUnprivilegedId) == 0) {
    check(::chmod(path().c_str(), S_IRWXU | S_IXGRP), "chmod");
  }
}

// Creates the workspace again if it is gone. Systems clear old files out of /tmp, even while a server is
// running.
void Workspace::restore_if_removed() const {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  struct stat status {};
  if (::lstat(path().c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == ::geteuid())
    return;
  if (::mkdir(path().c_str(), S_IRWXU) != 0)
    throw ShortageError(with_errno("cannot make the temporary folder " + path().native()));
  lock_and_share();
}

void Workspace::require_usable() const {
  restore_if_removed();
  struct statvfs disk {};
  if (::statvfs(path().c_str(), &disk) != 0 || ::access(path().c_str(), W_OK) != 0)
    throw ShortageError(with_errno("cannot use the temporary folder " + path().native()));
  const bool lacks_inodes = disk.f_files > 0 && disk.f_favail == 0;
  const bool lacks_space = disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < kib(256).bytes;
  if (lacks_inodes || lacks_space) throw ShortageError("the disk that holds " + path().native() + " is full");
}

std::unique_ptr<TemporaryFolder> Workspace::new_folder(std::string_view name, Access access) const {
  restore_if_removed();
  auto folder = std::make_unique<TemporaryFolder>((path() / name) += "-");
  if (access == Access::judge_only) return folder;
  mode_t permissions = 0755;
  if (access == Access::sandbox_writes) {
    // Write access goes through the group if possible, because Ruby refuses to create temporary files in a
    // world-writable folder.
    const bool group_access_suffices =
        ::geteuid() != 0 || ::chown(folder->path().c_str(), 0, kUnprivilegedId) == 0;
    permissions = group_access_suffices ? 0775 : 0777;
  }
  check(::chmod(folder->path().c_str(), permissions), "chmod");
  return folder;
}

}  // namespace judge
