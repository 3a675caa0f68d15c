#pragma once

#include <optional>

#include "judge/core/sandbox/limits.h"

namespace judge::launcher {

// Reads a program's clock as it exits. After that the kernel frees its memory, at about a tenth of a
// millisecond for each MiB, and would charge that to it too.
//
// The trap is a ptrace stop. Any other stop lets the program go at once, and where tracing is refused
// nothing happens, so at worst the freeing is counted.
class ExitTrap {
 public:
  explicit ExitTrap(pid_t process) : process_(process) {}

  // From now on, a stop of the program interrupts poll().
  void set();
  // Lets the program go on if it is stopped.
  void check();
  // The same, for a status that the caller got from wait.
  void release(int status);

  // Its CPU time, if its last thread was caught exiting.
  [[nodiscard]] std::optional<Duration> reading() const { return reading_; }

 private:
  pid_t process_;
  bool is_set_ = false;
  bool is_refused_ = false;
  std::optional<Duration> reading_;
};

}  // namespace judge::launcher
