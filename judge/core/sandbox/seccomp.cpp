#include "judge/core/sandbox/seccomp.h"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>

#include <cerrno>
#include <memory>
#include <vector>

#include "judge/core/sandbox/protocol.h"
#include "judge/core/support/error.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

// The system calls that every sandboxed program may make, with any arguments.
constexpr std::string_view kAlwaysAllowed =
    // These calls use descriptors that are already open, or create pipes.
    "read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close close_range dup "
    "dup2 dup3 pipe pipe2 copy_file_range fadvise64 readahead fsync fdatasync "
    "recvfrom getsockname getpeername getsockopt shutdown "
    // These calls use files and folders. Mounts or Landlock decide which paths are accessible.
    "stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat "
    "getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat "
    "renameat2 execve "
    // These calls manage the program's own memory.
    "brk munmap mremap mprotect madvise msync mincore membarrier get_mempolicy "
    // These calls synchronise threads, wait, or exit.
    "futex set_robust_list set_tid_address rseq arch_prctl sched_yield exit exit_group wait4 waitid poll "
    "ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd "
    "eventfd2 pause nanosleep clock_nanosleep restart_syscall "
    // These calls handle signals and timers. The sandbox tier decides which processes can be signalled.
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack kill "
    "tkill tgkill alarm getitimer setitimer timer_create timer_settime timer_gettime timer_delete "
    "timerfd_create timerfd_settime timerfd_gettime "
    // These calls ask about the process and the machine. setrlimit cannot raise a hard limit.
    "clock_gettime clock_getres gettimeofday time times getrusage getrlimit setrlimit getpid getppid gettid "
    "getpgid getpgrp getsid getuid geteuid getgid getegid getresuid getresgid getgroups getpriority getcpu "
    "capget uname sysinfo getrandom sched_getaffinity sched_getparam sched_getscheduler "
    "sched_get_priority_min sched_get_priority_max";

// The system calls that fail with EPERM, because programs expect that error from them. Any call that the
// filter does not list fails with ENOSYS instead, which makes a C library fall back to an older call that the
// filter can inspect (from clone3 to clone, or from openat2 to openat).
constexpr std::string_view kNotPermitted =
    "connect bind chown fchown lchown fchownat utime utimes utimensat futimesat setxattr lsetxattr fsetxattr "
    "removexattr lremovexattr fremovexattr truncate mount unshare setns chroot setpgid setpriority";

// The system calls that are allowed when they carry the launcher's key.
constexpr std::string_view kLauncherOnly =
    "sendmsg recvmsg setsid prctl ptrace seccomp "
    "landlock_create_ruleset landlock_add_rule landlock_restrict_self";

// Builds a seccomp filter with libseccomp. Each `names` parameter lists system calls separated by spaces, and
// a rule applies when all its `conditions` on the call's arguments are true.
class Filter {
 public:
  explicit Filter(uint32_t default_action) : context_(seccomp_init(default_action), seccomp_release) {
    if (!context_) throw JudgeError("libseccomp could not start");
    require(seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
    constexpr uint32_t kBinaryTree = 2;
    require(seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, kBinaryTree));
  }

  void add(uint32_t action, std::string_view names, const std::vector<scmp_arg_cmp>& conditions = {}) {
    for (const std::string_view name : split(names, ' ')) {
      const int number = seccomp_syscall_resolve_name(std::string(name).c_str());
      // Skip a system call that this architecture does not have.
      if (number < 0) continue;
      require(seccomp_rule_add_array(context_.get(), action, number, static_cast<unsigned>(conditions.size()),
                                     conditions.data()));
    }
  }
  void allow(std::string_view names, const std::vector<scmp_arg_cmp>& conditions = {}) {
    add(SCMP_ACT_ALLOW, names, conditions);
  }

  // Hands the calls to the launcher's Supervisor. Without a supervisor they fail with `error`, or are allowed
  // if `error` is zero.
  void supervise(std::string_view names, const std::vector<scmp_arg_cmp>& conditions = {},
                 uint16_t error = 0) {
    add(SCMP_ACT_TRACE(error), names, conditions);
  }

  // Returns the filter as the bytes of a BPF program.
  [[nodiscard]] std::string program() const {
    const Fd file = memory_file("filter");
    require(seccomp_export_bpf(context_.get(), file.get()));
    ::lseek(file.get(), 0, SEEK_SET);
    std::optional<std::string> bytes = read_up_to(file.get(), mib(1).bytes);
    if (!bytes) throw_system_error("cannot read the seccomp filter");
    return std::move(*bytes);
  }

 private:
  static void require(int result) {
    errno = -result;
    check(result, "cannot build the seccomp filter");
  }

  std::unique_ptr<void, void (*)(void*)> context_;
};

// These functions build conditions on a system call's argument, which is given by its index from zero.
scmp_arg_cmp equals(unsigned argument, uint64_t value) { return {argument, SCMP_CMP_EQ, value, 0}; }
scmp_arg_cmp masked(unsigned argument, uint64_t mask, uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}
scmp_arg_cmp differs(unsigned argument, uint64_t value) { return {argument, SCMP_CMP_NE, value, 0}; }

// Compares only the lower 32 bits, because the kernel ignores the upper half of an int argument.
scmp_arg_cmp int_equals(unsigned argument, uint64_t value) { return masked(argument, UINT32_MAX, value); }

// The launcher's keyed_call() passes the key as a system call's sixth argument.
constexpr unsigned kKeyArgument = 5;
scmp_arg_cmp has_key() { return equals(kKeyArgument, launcher_key()); }
scmp_arg_cmp lacks_key() { return differs(kKeyArgument, launcher_key()); }

// Adds the rules for open or openat. Opening for reading is allowed, and opening for writing goes to the
// supervisor. O_TRUNC without write access is refused, because before ABI 3 Landlock would let it empty a
// file that the program may not write.
void allow_opening(Filter& filter, std::string_view call, unsigned flags_argument) {
  filter.allow(call, {masked(flags_argument, O_ACCMODE | O_TRUNC, O_RDONLY)});
  for (const uint64_t access : {uint64_t{O_WRONLY}, uint64_t{O_RDWR}}) {
    filter.allow(call, {masked(flags_argument, O_ACCMODE, access), has_key()});
    filter.supervise(call, {masked(flags_argument, O_ACCMODE, access), lacks_key()});
  }
}

void allow_descriptor_control(Filter& filter) {
  // F_SETOWN and F_SETLEASE are left out because they send signals, and F_SETPIPE_SZ because it holds memory.
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL}) {
    filter.allow("fcntl", {int_equals(1, static_cast<uint64_t>(command))});
  }
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    filter.allow("ioctl", {int_equals(1, static_cast<uint64_t>(request))});
  }
  // A socket from socketpair() with one of these types can reach only its peer. The JVM needs such a pair for
  // file I/O.
  constexpr uint64_t kSocketTypeMask = 0xf;
  for (const uint64_t type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    filter.allow("socketpair", {int_equals(0, AF_UNIX), masked(1, kSocketTypeMask, type)});
  }
  // sendto is allowed only without a destination address.
  filter.allow("sendto", {equals(4, 0)});
}

// Allows new threads and, if `may_fork` is set, new processes and file locks. A program can never create a
// namespace.
void allow_new_tasks(Filter& filter, bool may_fork) {
  constexpr uint64_t kNamespaceFlags = CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET |
                                       CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
  if (may_fork) {
    filter.allow("clone", {masked(0, kNamespaceFlags | CLONE_PARENT, 0)});
    filter.allow("fork vfork flock");
    for (const int command : {F_GETLK, F_SETLK, F_SETLKW}) {
      filter.allow("fcntl", {int_equals(1, static_cast<uint64_t>(command))});
    }
  } else {
    // A thread must share the descriptor table, so that the limit on open files applies to the whole program.
    constexpr uint64_t kThreadFlags = CLONE_THREAD | CLONE_FILES;
    filter.allow("clone", {masked(0, kNamespaceFlags | kThreadFlags, kThreadFlags)});
    // The launcher starts each program with a clone whose fourth argument is the key; see spawn().
    filter.allow("clone", {equals(3, launcher_key())});
    // Any other attempt to start a process is refused. Testing CLONE_PIDFD keeps the launcher's clone out of
    // this rule.
    filter.supervise("clone", {masked(0, CLONE_THREAD | CLONE_PIDFD, 0)}, ENOSYS);
    filter.supervise("fork vfork", {}, ENOSYS);
  }
}

// Hands some refused calls to the supervisor, so that a verdict's message can name the refusal that made a
// program fail. Unix sockets are refused without a report, because the C library tries one whenever it looks
// up a user.
void supervise_refused_calls(Filter& filter) {
  for (const uint64_t family : {uint64_t{AF_INET}, uint64_t{AF_INET6}})
    filter.supervise("socket", {equals(0, family)}, EPERM);
  filter.add(SCMP_ACT_ERRNO(EPERM), "socket", {{0, SCMP_CMP_LT, AF_INET, 0}});
  filter.supervise("memfd_create shmget", {}, ENOSYS);
  filter.supervise("link linkat symlink symlinkat mknod mknodat chmod fchmod", {}, EPERM);
  filter.supervise("fchmodat", {lacks_key()}, EPERM);
}

std::string build_main_filter(bool may_fork) {
  Filter filter(SCMP_ACT_ERRNO(ENOSYS));
  filter.allow(kAlwaysAllowed);
  filter.add(SCMP_ACT_ERRNO(EPERM), kNotPermitted);
  // The gold linker falls back from fallocate only after this error, which says that the file system lacks
  // the call.
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate");
  // sendfile would let a pipe pin the pages of a deleted file. After EINVAL, libraries copy with read and
  // write instead.
  filter.add(SCMP_ACT_ERRNO(EINVAL), "sendfile");
  // Mono aborts unless it can set each thread's priority, so this call reports success and changes nothing.
  filter.add(SCMP_ACT_ERRNO(0), "sched_setscheduler");
  filter.allow(kLauncherOnly, {has_key()});
  filter.allow("fchmodat ioctl", {has_key()});
  supervise_refused_calls(filter);
  filter.supervise("creat");
  // Truncating to length zero is supervised, in case the file is the program's reopened standard output.
  filter.allow("ftruncate", {differs(1, 0)});
  filter.supervise("ftruncate", {equals(1, 0)});
  allow_opening(filter, "open", 1);
  allow_opening(filter, "openat", 2);
  allow_descriptor_control(filter);
  allow_new_tasks(filter, may_fork);
  // Private mappings are allowed. Shared mappings go to the supervisor to be counted, because shared pages
  // without a file can leave the resident set and still keep their contents.
  filter.allow("mmap", {masked(3, MAP_SHARED | MAP_HUGETLB, 0)});
  constexpr uint64_t kMappingKind = MAP_SHARED | MAP_ANONYMOUS | MAP_HUGETLB;
  filter.supervise("mmap", {masked(3, kMappingKind, MAP_SHARED)});
  filter.supervise("mmap", {masked(3, kMappingKind, MAP_SHARED | MAP_ANONYMOUS)}, ENOSYS);
  // These calls are allowed only with process id 0, which means the caller.
  filter.allow("prlimit64 sched_setaffinity", {int_equals(0, 0)});
  for (const int option : {PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_CAPBSET_READ}) {
    filter.allow("prctl", {int_equals(0, static_cast<uint64_t>(option))});
  }
  return filter.program();
}

}  // namespace

uint64_t launcher_key() {
  static const uint64_t key = [] {
    uint64_t random = 0;
    check(::getrandom(&random, sizeof random, 0), "getrandom");
    return random;
  }();
  return key;
}

const std::string& main_filter(bool may_fork) {
  if (may_fork) {
    static const std::string forking = build_main_filter(may_fork);
    return forking;
  }
  static const std::string threads_only = build_main_filter(may_fork);
  return threads_only;
}

const std::string& signal_filter() {
  static const std::string program = [] {
    Filter filter(SCMP_ACT_ALLOW);
    filter.add(SCMP_ACT_ERRNO(EPERM), "kill tkill tgkill", {differs(0, kOwnPidPlaceholder)});
    return filter.program();
  }();
  return program;
}

}  // namespace judge
