#include "judge/core/sandbox/launcher/exit_trap.h"

#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "judge/core/sandbox/launcher/meter.h"
#include "judge/core/sandbox/launcher/privileges.h"

namespace judge::launcher {
namespace {

// When a whole program exits, its other threads are gone in a moment. If they stay, they can still do work.
bool is_left_alone(pid_t process) {
  constexpr int kLooks = 20;
  for (int look = 0; look < kLooks; ++look) {
    if (threads_of(process) == 1) return true;
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  return false;
}

}  // namespace

void ExitTrap::set() {
  if (is_set_ || is_refused_) return;
  std::signal(SIGCHLD, [](int) {});
  is_set_ = keyed_call(SYS_ptrace, PTRACE_SEIZE, word(process_), 0, PTRACE_O_TRACEEXIT) == 0;
  is_refused_ = !is_set_;
}

void ExitTrap::check() {
  siginfo_t stop{};
  if (is_set_ && ::waitid(P_PID, static_cast<id_t>(process_), &stop, WSTOPPED | WNOHANG | __WALL) == 0 &&
      stop.si_pid != 0)
    release(W_STOPCODE(stop.si_status));
}

void ExitTrap::release(int status) {
  const int event = status >> 16;
  if (event == PTRACE_EVENT_EXIT && is_left_alone(process_)) reading_ = own_cpu(process_);
  // Without an event it was about to get a signal, which is passed on.
  is_set_ =
      keyed_call(SYS_ptrace, PTRACE_DETACH, word(process_), 0, word(event == 0 ? WSTOPSIG(status) : 0)) != 0;
}

}  // namespace judge::launcher
