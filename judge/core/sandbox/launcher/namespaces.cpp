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

// Root keeps its own id for as long as mounting takes, so that it can bind a toolchain from a private home.
void map_ids(pid_t child) {
  const auto same = [](uid_t id) { return std::to_string(id) + " " + std::to_string(id) + " 1\n"; };
  const bool root = ::geteuid() == 0;
  const auto mapping = [&](uid_t own) {
    return same(own) + (root && own != kUnprivilegedId ? same(kUnprivilegedId) : "");
  };
  if (!root) write_setting(child, "setgroups", "deny");
  write_setting(child, "uid_map", mapping(::geteuid()));
  write_setting(child, "gid_map", mapping(::getegid()));
}

void fork_into_namespaces(Channel& channel) {
  Pipe mapped;
  constexpr long kFlags =
      CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | SIGCHLD;
  const auto child =
      static_cast<pid_t>(check(::syscall(SYS_clone, kFlags, 0, 0, 0, 0), "user namespaces are refused"));
  if (child == 0) {
    mapped.writer.reset();
    char byte = 0;
    if (::read(mapped.reader.get(), &byte, 1) != 1) ::_exit(1);
    return;
  }
  map_ids(child);
  check(::write(mapped.writer.get(), "!", 1), "write");
  channel.close();
  ::waitpid(child, nullptr, 0);
  ::_exit(0);
}

// Paths below are relative to the new root, which is the working directory. The old one is here for a while.
constexpr const char* kOldRoot = "./.judge-outside";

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
  // Before Linux 5.12. A remount has to repeat the flags that the parent namespace locked.
  struct statvfs current {};
  check(::statvfs(target.c_str(), &current), "statvfs");
  const unsigned long locked = current.f_flag & (ST_NODEV | ST_NOEXEC);
  check(::mount(nullptr, target.c_str(), nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | locked,
                nullptr),
        "cannot make " + target.substr(1) + " read-only");
}

void bind(const std::string& path) {
  const std::string source = kOldRoot + path;
  struct stat status {};
  if (::stat(source.c_str(), &status) != 0) return;
  const std::string target = "." + path;
  make_parents(S_ISDIR(status.st_mode) ? path + "/" : path);
  if (!S_ISDIR(status.st_mode)) check(::mknod(target.c_str(), S_IFREG | 0644, 0), "cannot show " + path);
  check(::mount(source.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr), "cannot show " + path);
  make_read_only(target);
}

// The sandbox's own /proc and devices stand, whatever a language asks for.
bool is_there_already(const std::string& path) {
  const auto is_it = [&](const char* device) { return path == device; };
  return (path + "/").starts_with("/proc/") || std::ranges::any_of(devices(true), is_it);
}

void link(const std::string& path, const std::string& target) {
  make_parents(path);
  check(::symlink(target.c_str(), ("." + path).c_str()), "cannot show " + path);
}

}  // namespace

void enter_namespaces(Channel& channel) {
  fork_into_namespaces(channel);
  check(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr),
        "mounting is refused in user namespaces");
  // Any folder will do to build on: pivot_root uncovers it again.
  check(::mount("tmpfs", "/dev", "tmpfs", MS_NOSUID | MS_NODEV, "mode=755"), "cannot mount tmpfs");
  check(::chdir("/dev"), "chdir");
  check(::mkdir(kOldRoot, 0700), "mkdir");
  check(::syscall(SYS_pivot_root, ".", kOldRoot), "pivot_root");

  link("/dev/fd", "/proc/self/fd");
  link("/dev/stdin", "/proc/self/fd/0");
  link("/dev/stdout", "/proc/self/fd/1");
  link("/dev/stderr", "/proc/self/fd/2");
  mount_new("proc", "/proc", MS_RDONLY | MS_NOEXEC);
  constexpr std::string_view kHostName = "sandbox";
  check(::sethostname(kHostName.data(), kHostName.size()), "sethostname");
}

void mount_view(const LauncherSetup& setup, bool supervised) {
  for (const char* device : devices(supervised)) bind(device);
  for (const std::string& path : setup.readable) {
    if (!is_there_already(path)) bind(path);
  }
  for (const auto& [path, target] : setup.links) {
    if (!is_there_already(path)) link(path, target);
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
