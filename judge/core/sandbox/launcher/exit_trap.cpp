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

// Waits up to 2 ms for the process to have only one thread, and returns whether it does. When a whole program
// exits, its other threads end at once. If they remain, they can still use CPU time, so the time read now
// would not be final.
bool other_threads_exit(pid_t process) {
  constexpr int kMaxChecks = 20;
  for (int attempt = 0; attempt < kMaxChecks; ++attempt) {
    if (thread_count_of(process) == 1) return true;
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  return false;
}

}  // namespace

void ExitTrap::arm() {
  if (is_armed_ || is_refused_) return;
  // With a handler, even an empty one, SIGCHLD interrupts poll().
  std::signal(SIGCHLD, [](int) {});
  is_armed_ = keyed_call(SYS_ptrace, PTRACE_SEIZE, int_arg(process_), 0, PTRACE_O_TRACEEXIT) == 0;
  is_refused_ = !is_armed_;
}

void ExitTrap::release_if_stopped() {
  siginfo_t stop{};
  if (is_armed_ && ::waitid(P_PID, static_cast<id_t>(process_), &stop, WSTOPPED | WNOHANG | __WALL) == 0 &&
      stop.si_pid != 0)
    release(W_STOPCODE(stop.si_status));
}

void ExitTrap::release(int status) {
  const int event = status >> 16;
  if (event == PTRACE_EVENT_EXIT && other_threads_exit(process_)) cpu_time_at_exit_ = cpu_time_of(process_);
  // A stop without a ptrace event means that the program was about to get a signal, which is passed on.
  const int pending_signal = event == 0 ? WSTOPSIG(status) : 0;
  is_armed_ = keyed_call(SYS_ptrace, PTRACE_DETACH, int_arg(process_), 0, int_arg(pending_signal)) != 0;
}

}  // namespace judge::launcher
