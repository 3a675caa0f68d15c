#include "judge/core/sandbox/launcher/namespaces.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "judge/core/sandbox/launcher/devices.h"
#include "judge/core/sandbox/launcher/meter.h"
#include "judge/core/support/error.h"

namespace judge::launcher {
namespace {

void write_setting(pid_t child, const std::string& name, const std::string& value) {
  const std::string path = "/proc/" + std::to_string(child) + "/" + name;
  const Fd file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (!file || !write_all(file.get(), value)) throw_system_error("cannot set the namespace's " + name);
}

// Maps the caller's user and group ids to themselves in the child's user namespace. For root, the
// unprivileged id is mapped too. Root keeps its own id until the mounts are done, so that it can bind a
// toolchain from a private home folder.
void map_ids(pid_t child) {
  const auto identity_line = [](uid_t id) { return std::to_string(id) + " " + std::to_string(id) + " 1\n"; };
  const bool is_root = ::geteuid() == 0;
  const auto mapping = [&](uid_t current_id) {
    return identity_line(current_id) +
           (is_root && current_id != kUnprivilegedId ? identity_line(kUnprivilegedId) : "");
  };
  if (!is_root) write_setting(child, "setgroups", "deny");
  write_setting(child, "uid_map", mapping(::geteuid()));
  write_setting(child, "gid_map", mapping(::getegid()));
}

// Forks a child into new namespaces, and returns in the child once the parent has mapped its ids. The parent
// waits for the child and exits.
void fork_into_namespaces(Channel& channel) {
  Pipe ids_mapped;
  constexpr long kFlags =
      CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | SIGCHLD;
  const auto child =
      static_cast<pid_t>(check(::syscall(SYS_clone, kFlags, 0, 0, 0, 0), "user namespaces are refused"));
  if (child == 0) {
    ids_mapped.writer.reset();
    char byte = 0;
    if (::read(ids_mapped.reader.get(), &byte, 1) != 1) ::_exit(1);
    return;
  }
  map_ids(child);
  check(::write(ids_mapped.writer.get(), "!", 1), "write");
  channel.close();
  ::waitpid(child, nullptr, 0);
  ::_exit(0);
}

// The old root stays mounted here until mount_view() is done. Like the other mount points in this file, this
// path is relative to the new root, which is the working folder.
constexpr const char* kOldRoot = "./.judge-outside";

// Creates the folders above `path` in the new root.
void make_parents(const std::string& path) {
  for (size_t slash = path.find('/', 1); slash != std::string::npos; slash = path.find('/', slash + 1)) {
    ::mkdir(("." + path.substr(0, slash)).c_str(), 0755);
  }
}

void mount_new(const char* type, const std::string& path, unsigned long flags,
               const std::string& options = "") {
  make_parents(path + "/");
  check(::mount(type, ("." + path).c_str(), type, flags | MS_NOSUID | MS_NODEV, options.c_str()),
        std::string("cannot mount ") + type);
}

void make_read_only(const std::string& target) {
  struct {
    uint64_t set, clear, propagation, user_namespace;
  } attributes{MS_RDONLY | MS_NOSUID, 0, 0, 0};
  constexpr unsigned kRecursive = 0x8000;
  if (::syscall(SYS_mount_setattr, AT_FDCWD, target.c_str(), kRecursive, &attributes, sizeof attributes) ==
      0) {
    return;
  }
  // Linux before 5.12 has no mount_setattr, so remount instead. A remount has to repeat the flags that the
  // parent namespace has locked.
  struct statvfs current {};
  check(::statvfs(target.c_str(), &current), "statvfs");
  const unsigned long locked = current.f_flag & (ST_NODEV | ST_NOEXEC);
  check(::mount(nullptr, target.c_str(), nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | locked,
                nullptr),
        "cannot make " + target.substr(1) + " read-only");
}

// Makes a file or folder of the old root appear read-only at the same path in the new root. A missing path is
// skipped.
void bind_read_only(const std::string& path) {
  const std::string source = kOldRoot + path;
  struct stat status {};
  if (::stat(source.c_str(), &status) != 0) return;
  const std::string target = "." + path;
  make_parents(S_ISDIR(status.st_mode) ? path + "/" : path);
  const std::string action = "cannot mount " + path + " in the sandbox";
  if (!S_ISDIR(status.st_mode)) check(::mknod(target.c_str(), S_IFREG | 0644, 0), action);
  check(::mount(source.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr), action);
  make_read_only(target);
}

// Returns whether the path is in /proc or is one of the standard devices. The sandbox provides those itself,
// and a language's paths must not replace them.
bool is_provided_by_sandbox(const std::string& path) {
  const auto is_this_path = [&](const char* device) { return path == device; };
  return (path + "/").starts_with("/proc/") ||
         std::ranges::any_of(allowed_devices(/*supervised=*/true), is_this_path);
}

void create_link(const std::string& path, const std::string& target) {
  make_parents(path);
  check(::symlink(target.c_str(), ("." + path).c_str()),
        "cannot create the link " + path + " in the sandbox");
}

}  // namespace

void enter_namespaces(Channel& channel) {
  fork_into_namespaces(channel);
  check(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr),
        "mounting is refused in user namespaces");
  // The new root is a tmpfs. Any folder will do as its temporary mount point, because pivot_root uncovers the
  // folder again.
  check(::mount("tmpfs", "/dev", "tmpfs", MS_NOSUID | MS_NODEV, "mode=755"), "cannot mount tmpfs");
  check(::chdir("/dev"), "chdir");
  check(::mkdir(kOldRoot, 0700), "mkdir");
  check(::syscall(SYS_pivot_root, ".", kOldRoot), "pivot_root");

  create_link("/dev/fd", "/proc/self/fd");
  create_link("/dev/stdin", "/proc/self/fd/0");
  create_link("/dev/stdout", "/proc/self/fd/1");
  create_link("/dev/stderr", "/proc/self/fd/2");
  mount_new("proc", "/proc", MS_RDONLY | MS_NOEXEC);
  constexpr std::string_view kHostName = "sandbox";
  check(::sethostname(kHostName.data(), kHostName.size()), "sethostname");
}

void mount_view(const LauncherSetup& setup, bool supervised) {
  for (const char* device : allowed_devices(supervised)) bind_read_only(device);
  for (const std::string& path : setup.readable) {
    if (!is_provided_by_sandbox(path)) bind_read_only(path);
  }
  for (const auto& [path, target] : setup.links) {
    if (!is_provided_by_sandbox(path)) create_link(path, target);
  }
  mount_new("tmpfs", setup.scratch, MS_NOATIME | MS_NOEXEC,
            "mode=775,size=" + std::to_string(setup.scratch_size.bytes) +
                ",nr_inodes=" + std::to_string(kMaxScratchFiles) +
                ",gid=" + std::to_string(::geteuid() == 0 ? kUnprivilegedId : ::getegid()));
  check(::umount2(kOldRoot, MNT_DETACH), "cannot detach the old root");
  check(::rmdir(kOldRoot), "cannot detach the old root");
  check(::mount(nullptr, "/", nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | MS_NODEV, nullptr),
        "cannot make the root read-only");
}

}  // namespace judge::launcher
