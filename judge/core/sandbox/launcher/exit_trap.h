#pragma once

#include <optional>

#include "judge/core/sandbox/limits.h"

namespace judge::launcher {

// Reads a program's CPU time at the moment when it exits. After that moment the kernel frees the program's
// memory, which takes about 0.1 ms for each MiB and would be charged to the program too.
//
// The trap is a ptrace stop on exit. If the program stops for any other reason, the trap detaches at once,
// and if tracing is refused, the trap does nothing. So at worst the time to free the memory is counted.
class ExitTrap {
 public:
  explicit ExitTrap(pid_t process) : process_(process) {}

  // Starts tracing the program. From then on the program may stop, which sends SIGCHLD to the launcher, and
  // it stays stopped until release_if_stopped() or release() is called.
  void arm();
  // Checks, without waiting, whether the program is stopped, and if so calls release().
  void release_if_stopped();
  // Lets a stopped program continue, after reading its CPU time if it is exiting. `status` is the wait status
  // of the stop.
  void release(int status);

  // Returns the program's CPU time if its last thread was caught exiting, and otherwise nullopt.
  [[nodiscard]] std::optional<Duration> cpu_time_at_exit() const { return cpu_time_at_exit_; }

 private:
  pid_t process_;
  bool is_armed_ = false;
  bool is_refused_ = false;
  std::optional<Duration> cpu_time_at_exit_;
};

}  // namespace judge::launcher
