#include "judge/core/sandbox/launcher/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "judge/core/sandbox/launcher/devices.h"
#include "judge/core/sandbox/launcher/privileges.h"

namespace judge::launcher {
namespace {

// These Landlock flags are defined here because the build machine's headers may be older than the running
// kernel. They were added in ABI versions 2, 3, 4 and 6, in that order.
constexpr uint64_t kRefer = 1U << 13U;
constexpr uint64_t kTruncate = 1U << 14U;
constexpr uint64_t kBindAndConnectTcp = 3;
constexpr uint64_t kScopeSocketsAndSignals = 3;

// The kernel's landlock_ruleset_attr, as of ABI 6.
struct RulesetAttributes {
  uint64_t handled_files;
  uint64_t handled_network;
  uint64_t scoped;
};

constexpr uint64_t kRead = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr uint64_t kWrite = LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;
constexpr uint64_t kChangeFolder = LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                   LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR | kRefer;

// Returns the file access rights that this version of Landlock can restrict.
uint64_t file_rights_of_abi(int abi) {
  // ABI 1 has all the rights whose bits are below kRefer.
  uint64_t rights = kRefer - 1;
  if (abi >= 2) rights |= kRefer;
  if (abi >= 3) rights |= kTruncate;
  return rights;
}

long add_rule(const Fd& ruleset, int path, uint64_t access) {
  const landlock_path_beneath_attr rule{access, path};
  return keyed_call(SYS_landlock_add_rule, int_arg(ruleset.get()), LANDLOCK_RULE_PATH_BENEATH,
                    pointer_arg(&rule));
}

}  // namespace

Landlock::Landlock(const LauncherSetup& setup, bool supervised) : abi_(setup.landlock_abi) {
  for (const std::string& path : setup.readable) add(path.c_str(), kRead | LANDLOCK_ACCESS_FS_EXECUTE);
  for (const char* device : allowed_devices(supervised)) add(device, kRead | kWrite);
  for (const char* hardware : {"/proc/cpuinfo", "/proc/meminfo"}) add(hardware, kRead);
  add(setup.scratch.c_str(), kRead | kWrite | kChangeFolder);
}

void Landlock::add(const char* path, uint64_t access) {
  Fd opened(::open(path, O_PATH | O_CLOEXEC));
  struct stat status {};
  if (!opened || ::fstat(opened.get(), &status) != 0) return;
  if (!S_ISDIR(status.st_mode)) access &= ~uint64_t{LANDLOCK_ACCESS_FS_READ_DIR};
  rules_.push_back({std::move(opened), access & file_rights_of_abi(abi_)});
}

long Landlock::restrict_self() const {
  RulesetAttributes attributes{file_rights_of_abi(abi_), 0, 0};
  if (abi_ >= 4) attributes.handled_network = kBindAndConnectTcp;
  if (abi_ >= 6) attributes.scoped = kScopeSocketsAndSignals;
  const Fd ruleset(
      static_cast<int>(keyed_call(SYS_landlock_create_ruleset, pointer_arg(&attributes), sizeof attributes)));
  if (!ruleset) return -1;
  for (const Rule& rule : rules_) {
    if (add_rule(ruleset, rule.path.get(), rule.access) < 0) return -1;
  }
  // Allow /proc/self, because language runtimes read their own memory map to find their stack.
  const Fd proc_self(::open("/proc/self", O_PATH | O_CLOEXEC));
  if (add_rule(ruleset, proc_self.get(), kRead) < 0) return -1;
  // Let the program open /dev/stdin when its input is a file on disk. For any other input this call fails,
  // and no rule is needed.
  add_rule(ruleset, STDIN_FILENO, LANDLOCK_ACCESS_FS_READ_FILE);
  // Let the program reopen its output (descriptor 1 or 3) when that is a FIFO to a manager.
  for (const int output : {STDOUT_FILENO, 3}) {
    if (struct stat status{}; ::fstat(output, &status) == 0 && S_ISFIFO(status.st_mode))
      add_rule(ruleset, output, kWrite & file_rights_of_abi(abi_));
  }
  return keyed_call(SYS_landlock_restrict_self, int_arg(ruleset.get()));
}

}  // namespace judge::launcher
