#include "judge/sandbox/launcher/privileges.h"

#include <grp.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "judge/support/error.h"

namespace judge::launcher {
namespace {

uint64_t key = 0;

}  // namespace

void leave_groups() {
  if (::geteuid() == 0) check(::setgroups(0, nullptr), "cannot give up root's groups");
}

void require_seccomp() {
  const uint32_t action = SECCOMP_RET_KILL_PROCESS;
  check(::syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action), "seccomp is refused");
}

void drop_privileges() {
  leave_groups();
  if (::geteuid() == 0) {
    check(::setresgid(kUnprivilegedId, kUnprivilegedId, kUnprivilegedId), "cannot change to group 65534");
    check(::setresuid(kUnprivilegedId, kUnprivilegedId, kUnprivilegedId), "cannot change to user 65534");
  }
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> nothing{};
  check(::syscall(SYS_capset, &header, nothing.data()), "cannot drop capabilities");
  check(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "PR_SET_NO_NEW_PRIVS");
  check(::prctl(PR_SET_DUMPABLE, 0), "PR_SET_DUMPABLE");
}

void load_main_filter(const Setup& setup) {
  key = setup.key;
  check(load_filter(setup.filter), "cannot load the seccomp filter");
}

long load_filter(const std::string& program) {
  const sock_fprog description{static_cast<unsigned short>(program.size() / sizeof(sock_filter)),
                               reinterpret_cast<sock_filter*>(const_cast<char*>(program.data()))};
  // Without this flag, kernels before 5.16 slow every filtered program with a speculation barrier.
  return keyed_call(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                    address(&description));
}

long keyed_call(long number, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d) {
  return ::syscall(number, a, b, c, d, uintptr_t{0}, key);
}

long send_message(int socket, msghdr* message, int flags) {
  return keyed_call(SYS_sendmsg, word(socket), address(message), word(flags));
}

long receive_message(int socket, msghdr* message, int flags) {
  return keyed_call(SYS_recvmsg, word(socket), address(message), word(flags));
}

}  // namespace judge::launcher
