#include "judge/core/sandbox/launcher/privileges.h"

#include <grp.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "judge/core/support/error.h"

namespace judge::launcher {
namespace {

// The secret that keyed_call() passes. It is set when the main filter is loaded.
uint64_t key = 0;

}  // namespace

void leave_groups() {
  if (::geteuid() == 0) check(::setgroups(0, nullptr), "cannot give up root's groups");
}

void drop_privileges() {
  leave_groups();
  if (::geteuid() == 0) {
    check(::setresgid(kUnprivilegedId, kUnprivilegedId, kUnprivilegedId), "cannot change to group 65534");
    check(::setresuid(kUnprivilegedId, kUnprivilegedId, kUnprivilegedId), "cannot change to user 65534");
  }
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> no_capabilities{};
  check(::syscall(SYS_capset, &header, no_capabilities.data()), "cannot drop capabilities");
  check(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "PR_SET_NO_NEW_PRIVS");
  check(::prctl(PR_SET_DUMPABLE, 0), "PR_SET_DUMPABLE");
}

bool can_supervise() {
  const sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  check(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "PR_SET_NO_NEW_PRIVS");
  const Fd listener(static_cast<int>(
      load_filter({reinterpret_cast<const char*>(&allow), sizeof allow}, SECCOMP_FILTER_FLAG_NEW_LISTENER)));
  // Try SECCOMP_IOCTL_NOTIF_ADDFD, which the supervisor needs. A kernel that supports it fails with ENOENT,
  // because no system call is waiting.
  seccomp_notif_addfd dummy_request{};
  dummy_request.srcfd = static_cast<uint32_t>(listener.get());
  return listener && ::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_ADDFD, &dummy_request) != 0 &&
         errno == ENOENT;
}

Fd load_main_filter(const LauncherSetup& setup, bool supervised) {
  key = setup.key;
  std::string program = setup.filter;
  // The filter marks supervised calls with SECCOMP_RET_TRACE. Replace each mark with the action to take on
  // this machine.
  rewrite_bpf_constants(program, [&](uint32_t constant, bool is_result) -> uint32_t {
    if (!is_result || (constant & SECCOMP_RET_ACTION_FULL) != SECCOMP_RET_TRACE) return constant;
    if (supervised) return SECCOMP_RET_USER_NOTIF;
    const uint32_t error = constant & SECCOMP_RET_DATA;
    return error == 0 ? SECCOMP_RET_ALLOW : SECCOMP_RET_ERRNO | error;
  });
  const long listener = check(load_filter(program, supervised ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0),
                              "cannot load the seccomp filter");
  return supervised ? Fd(static_cast<int>(listener)) : Fd();
}

long load_filter(const std::string& program, uintptr_t flags) {
  const sock_fprog description{static_cast<unsigned short>(program.size() / sizeof(sock_filter)),
                               reinterpret_cast<sock_filter*>(const_cast<char*>(program.data()))};
  // Without SECCOMP_FILTER_FLAG_SPEC_ALLOW, Linux before 5.16 slows every filtered program down with a
  // speculation barrier.
  return keyed_call(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW | flags,
                    pointer_arg(&description));
}

long keyed_call(long number, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d) {
  return ::syscall(number, a, b, c, d, uintptr_t{0}, key);
}

long send_message(int socket, msghdr* message, int flags) {
  return keyed_call(SYS_sendmsg, int_arg(socket), pointer_arg(message), int_arg(flags));
}

long receive_message(int socket, msghdr* message, int flags) {
  return keyed_call(SYS_recvmsg, int_arg(socket), pointer_arg(message), int_arg(flags));
}

}  // namespace judge::launcher
