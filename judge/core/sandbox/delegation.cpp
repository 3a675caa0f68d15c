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
constexpr const char* kCgroupVariable = "JUDGE_CGROUP";

// Returns the folder of the cgroup v2 that this process is in, or an empty path if it is in none.
fs::path current_cgroup() {
  const std::string memberships = read_kernel_file("/proc/self/cgroup");
  for (const std::string_view line : split_lines(memberships)) {
    if (line.starts_with("0::/")) return real_path(fs::path("/sys/fs/cgroup") / line.substr(4));
  }
  return {};
}

bool is_cgroup(const fs::path& folder) {
  struct statfs mount {};
  return ::statfs(folder.c_str(), &mount) == 0 && mount.f_type == CGROUP2_SUPER_MAGIC;
}

bool is_owned_by_us(const fs::path& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && status.st_uid == ::geteuid();
}

// Returns whether the cgroup was delegated to the judge. systemd marks a delegated cgroup with an extended
// attribute. An administrator delegates with chown instead, and then only the top of the chowned tree counts:
// the cgroups below it may belong to the user's service manager.
bool was_delegated(const fs::path& folder) {
  for (const char* mark : {"trusted.delegate", "user.delegate"}) {
    char value = 0;
    if (::getxattr(folder.c_str(), mark, &value, 1) == 1 && value == '1') return true;
  }
  return ::geteuid() != 0 && is_owned_by_us(folder) && !is_owned_by_us(folder.parent_path());
}

bool has_controllers(const fs::path& controllers_file) {
  const std::string names = read_kernel_file(controllers_file);
  return contains(names, "memory") && contains(names, "pids");
}

// Removes the empty cgroups that were created by judges that are no longer running.
void remove_abandoned_cgroups(const fs::path& folder) {
  for (const std::string& name : names_in(folder)) {
    const pid_t creator = name.starts_with(kCgroupPrefix) ? std::atoi(&name[kCgroupPrefix.size()]) : 0;
    if (creator > 0 && ::kill(creator, 0) != 0 && errno == ESRCH) ::rmdir((folder / name).c_str());
  }
}

// Returns the reason to give when `folder` is not a cgroup v2. `is_explicit` is true if JUDGE_CGROUP chose
// the folder.
std::string not_a_cgroup_reason(const fs::path& folder, bool is_explicit) {
  if (!is_explicit) return "this machine does not use cgroup v2";
  const std::string cause =
      folder.empty() ? "the judge is not in a cgroup v2" : folder.native() + " is not a cgroup v2";
  return "expected off, own or the folder of a cgroup v2, but " + cause;
}

// Takes over the delegated cgroup, if there is one, and restores it on destruction.
class CgroupClaim {
 public:
  CgroupClaim() {
    const std::optional<std::string> setting = environment_variable(kCgroupVariable);
    const fs::path folder = !setting || setting == "own" ? current_cgroup() : real_path(*setting);
    if (setting == "off") {
      result.unavailable_reason = "JUDGE_CGROUP is off";
    } else if (!is_cgroup(folder)) {
      result.unavailable_reason = not_a_cgroup_reason(folder, setting.has_value());
    } else if (!setting && !was_delegated(folder)) {
      result.unavailable_reason = "none was delegated to the judge";
    } else {
      result.unavailable_reason = claim(folder);
    }
    if (!result.unavailable_reason.empty() && setting && setting != "off")
      throw UserError({kCgroupVariable}, result.unavailable_reason);
  }
  CgroupClaim(const CgroupClaim&) = delete;
  CgroupClaim& operator=(const CgroupClaim&) = delete;
  ~CgroupClaim() { restore(); }

  Delegation result;

 private:
  // Enables the memory and pids controllers for the children of `folder`. Returns an empty string on success,
  // and otherwise the reason for the failure.
  std::string claim(const fs::path& folder) {
    if (!has_controllers(folder / "cgroup.controllers"))
      return folder.native() + " lacks the memory or the pids controller";
    // Every cgroup except the root has memory.max.
    if (!entry_exists(folder / "memory.max")) return folder.native() + " is the machine's root cgroup";
    const std::string members = read_kernel_file(folder / "cgroup.procs");
    if (!members.empty() && members != fmt::format("{}\n", ::getpid()))
      return folder.native() + " has other processes in it";
    remove_abandoned_cgroups(folder);
    // A cgroup can contain processes or enable controllers for its children, but not both. So if the judge is
    // in this cgroup, it first moves itself into a new leaf.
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
      restore();
      return unavailable_reason;
    }
    result.folder = folder;
    return "";
  }

  // Moves the judge back out of its leaf cgroup, if it moved into one, and removes the leaf.
  void restore() {
    if (leaf_.empty()) return;
    write_control(leaf_.parent_path() / "cgroup.subtree_control", "-memory -pids");
    write_control(leaf_.parent_path() / "cgroup.procs", "0");
    ::rmdir(std::exchange(leaf_, {}).c_str());
  }

  // The cgroup that the judge moved itself into. It is empty if the judge did not have to move.
  fs::path leaf_;
};

std::mutex claim_mutex;
std::optional<CgroupClaim> cgroup_claim;

}  // namespace

const Delegation& delegation() {
  const std::scoped_lock lock(claim_mutex);
  if (!cgroup_claim) cgroup_claim.emplace();
  return cgroup_claim->result;
}

void end_delegation() {
  const std::scoped_lock lock(claim_mutex);
  cgroup_claim.reset();
}

std::string new_cgroup_name() {
  static std::atomic<uint64_t> counter = 0;
  return fmt::format("{}{}-{}", kCgroupPrefix, ::getpid(), counter++);
}

bool write_control(const fs::path& file, std::string_view value) {
  const Fd opened(::open(file.c_str(), O_WRONLY | O_CLOEXEC));
  return opened && write_all(opened.get(), value);
}

}  // namespace judge
