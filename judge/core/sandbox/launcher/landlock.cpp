#include "judge/core/sandbox/launcher/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "judge/core/sandbox/launcher/devices.h"
#include "judge/core/sandbox/launcher/privileges.h"

namespace judge::launcher {
namespace {

// What kernels newer than the build machine's headers offer.
constexpr uint64_t kRefer = 1U << 13U;           // ABI 2
constexpr uint64_t kTruncate = 1U << 14U;        // ABI 3
constexpr uint64_t kBindAndConnectTcp = 3;       // ABI 4
constexpr uint64_t kScopeSocketsAndSignals = 3;  // ABI 6
struct RulesetAttributes {
  uint64_t handled_files;
  uint64_t handled_network;
  uint64_t scoped;
};

constexpr uint64_t kRead = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr uint64_t kWrite = LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;
constexpr uint64_t kChangeFolder = LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                   LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR | kRefer;

uint64_t handled_by(int abi) { return (kRefer - 1) | (abi >= 2 ? kRefer : 0) | (abi >= 3 ? kTruncate : 0); }

long add_rule(const Fd& ruleset, int path, uint64_t access) {
  const landlock_path_beneath_attr rule{access, path};
  return keyed_call(SYS_landlock_add_rule, word(ruleset.get()), LANDLOCK_RULE_PATH_BENEATH, address(&rule));
}

}  // namespace

Landlock::Landlock(const LauncherSetup& setup, bool supervised) : abi_(setup.landlock_abi) {
  for (const std::string& path : setup.readable) add(path.c_str(), kRead | LANDLOCK_ACCESS_FS_EXECUTE);
  for (const char* device : devices(supervised)) add(device, kRead | kWrite);
  for (const char* hardware : {"/proc/cpuinfo", "/proc/meminfo"}) add(hardware, kRead);
  add(setup.scratch.c_str(), kRead | kWrite | kChangeFolder);
}

void Landlock::add(const char* path, uint64_t access) {
  Fd opened(::open(path, O_PATH | O_CLOEXEC));
  struct stat status {};
  if (!opened || ::fstat(opened.get(), &status) != 0) return;
  if (!S_ISDIR(status.st_mode)) access &= ~uint64_t{LANDLOCK_ACCESS_FS_READ_DIR};
  rules_.push_back({std::move(opened), access & handled_by(abi_)});
}

long Landlock::restrict_self() const {
  const RulesetAttributes attributes{handled_by(abi_), abi_ >= 4 ? kBindAndConnectTcp : 0,
                                     abi_ >= 6 ? kScopeSocketsAndSignals : 0};
  const Fd ruleset(
      static_cast<int>(keyed_call(SYS_landlock_create_ruleset, address(&attributes), sizeof attributes)));
  if (!ruleset) return -1;
  for (const Rule& rule : rules_) {
    if (add_rule(ruleset, rule.path.get(), rule.access) < 0) return -1;
  }
  // Runtimes read their own memory map to find their stack.
  const Fd own_entry(::open("/proc/self", O_PATH | O_CLOEXEC));
  if (add_rule(ruleset, own_entry.get(), kRead) < 0) return -1;
  // For /dev/stdin, if the input is a file on disk. Any other takes no rule, and needs none.
  add_rule(ruleset, STDIN_FILENO, LANDLOCK_ACCESS_FS_READ_FILE);
  // The same for an output that is a manager's FIFO.
  for (const int output : {STDOUT_FILENO, 3}) {
    if (struct stat status{}; ::fstat(output, &status) == 0 && S_ISFIFO(status.st_mode))
      add_rule(ruleset, output, kWrite & handled_by(abi_));
  }
  return keyed_call(SYS_landlock_restrict_self, word(ruleset.get()));
}

}  // namespace judge::launcher
