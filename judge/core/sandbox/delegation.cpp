#include "judge/core/sandbox/delegation.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/xattr.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include "judge/core/support/error.h"
#include "judge/core/support/fd.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

constexpr std::string_view kCgroupPrefix = "judge-";
constexpr const char* kVariable = "JUDGE_CGROUP";

fs::path own_cgroup() {
  const std::string listed = read_kernel_file("/proc/self/cgroup");
  for (const std::string_view line : split_lines(listed)) {
    if (line.starts_with("0::/")) return real_path(fs::path("/sys/fs/cgroup") / line.substr(4));
  }
  return {};
}

bool is_cgroup(const fs::path& folder) {
  struct statfs mount {};
  return ::statfs(folder.c_str(), &mount) == 0 && mount.f_type == CGROUP2_SUPER_MAGIC;
}

bool is_mine(const fs::path& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && status.st_uid == ::geteuid();
}

// systemd marks what it delegates. By hand it is done with chown, and only the top of such a tree is the
// judge's: what lies below may belong to the user's own service manager.
bool was_delegated(const fs::path& folder) {
  for (const char* mark : {"trusted.delegate", "user.delegate"}) {
    char value = 0;
    if (::getxattr(folder.c_str(), mark, &value, 1) == 1 && value == '1') return true;
  }
  return ::geteuid() != 0 && is_mine(folder) && !is_mine(folder.parent_path());
}

bool has_controllers(const fs::path& list) {
  const std::string names = read_kernel_file(list);
  return contains(names, "memory") && contains(names, "pids");
}

void remove_abandoned_cgroups(const fs::path& folder) {
  for (const std::string& name : names_in(folder)) {
    const pid_t maker = name.starts_with(kCgroupPrefix) ? std::atoi(&name[kCgroupPrefix.size()]) : 0;
    if (maker > 0 && ::kill(maker, 0) != 0 && errno == ESRCH) ::rmdir((folder / name).c_str());
  }
}

class Claim {
 public:
  Claim() {
    const std::optional<std::string> wanted = environment_variable(kVariable);
    const fs::path folder = !wanted || wanted == "own" ? own_cgroup() : real_path(*wanted);
    if (wanted == "off") {
      result.unavailable_reason = "JUDGE_CGROUP is off";
    } else if (!is_cgroup(folder)) {
      result.unavailable_reason = wanted ? "expected off, own or the folder of a cgroup v2, and " +
                                               (folder.empty() ? "the judge's" : folder.native()) + " is none"
                                         : "this machine does not use cgroup v2";
    } else if (!wanted && !was_delegated(folder)) {
      result.unavailable_reason = "none was delegated to the judge";
    } else {
      result.unavailable_reason = take(folder);
    }
    if (!result.unavailable_reason.empty() && wanted && wanted != "off")
      throw UserError({kVariable}, result.unavailable_reason);
  }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim() { step_back(); }

  Delegation result;

 private:
  // Returns the reason if it fails.
  std::string take(const fs::path& folder) {
    if (!has_controllers(folder / "cgroup.controllers"))
      return folder.native() + " lacks the memory or the pids controller";
    // The root has no such file.
    if (!entry_exists(folder / "memory.max")) return folder.native() + " is the machine's root cgroup";
    const std::string members = read_kernel_file(folder / "cgroup.procs");
    if (!members.empty() && members != fmt::format("{}\n", ::getpid()))
      return folder.native() + " has other processes in it";
    remove_abandoned_cgroups(folder);
    // A cgroup can hold processes, or hand controllers down, but not both.
    const fs::path leaf = folder / new_cgroup_name();
    if (::mkdir(leaf.c_str(), 0755) != 0) return with_errno("cannot write in " + folder.native());
    if (members.empty()) {
      ::rmdir(leaf.c_str());
    } else {
      leaf_ = leaf;
    }
    if ((!leaf_.empty() && !write_control(leaf_ / "cgroup.procs", "0")) ||
        !write_control(folder / "cgroup.subtree_control", "+memory +pids")) {
      std::string unavailable_reason = with_errno("cannot set up " + folder.native());
      step_back();
      return unavailable_reason;
    }
    result.folder = folder;
    return "";
  }

  void step_back() {
    if (leaf_.empty()) return;
    write_control(leaf_.parent_path() / "cgroup.subtree_control", "-memory -pids");
    write_control(leaf_.parent_path() / "cgroup.procs", "0");
    ::rmdir(std::exchange(leaf_, {}).c_str());
  }

  fs::path leaf_;  // where the judge has moved itself, if it had to
};

std::mutex claim_mutex;
std::optional<Claim> requester;

}  // namespace

const Delegation& delegation() {
  const std::scoped_lock lock(claim_mutex);
  if (!requester) requester.emplace();
  return requester->result;
}

void end_delegation() {
  const std::scoped_lock lock(claim_mutex);
  requester.reset();
}

std::string new_cgroup_name() {
  static std::atomic<uint64_t> made = 0;
  return fmt::format("{}{}-{}", kCgroupPrefix, ::getpid(), made++);
}

bool write_control(const fs::path& file, std::string_view value) {
  const Fd opened(::open(file.c_str(), O_WRONLY | O_CLOEXEC));
  return opened && write_all(opened.get(), value);
}

}  // namespace judge
