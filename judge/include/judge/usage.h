#pragma once

#include "judge/units.h"

namespace judge {

// How a run ended and what it used.
struct Usage {
  // Why the sandbox killed the program, if it did. `tasks` means too many threads, `ordered` that the judge
  // asked for the stop, and `idle` that the program was deadlocked.
  enum class Stop { none, cpu, wall, memory, output, tasks, ordered, waiting_for_input, idle };

  // An operation that the program attempted and the sandbox denied, although it would work outside a sandbox.
  enum class Refusal { none, process, network, shared_memory, writing_outside, link_or_mode };

  Stop stopped = Stop::none;
  int exit_code = 0;
  // The signal that killed the program, or zero if it exited.
  int signal = 0;
  Duration cpu{};
  Duration wall{};
  Size memory;
  Refusal refused = Refusal::none;
  // Whether the program mapped shared memory, which counts in full towards `memory`.
  bool shared_memory = false;
  // The total that the program wrote to all its descriptors. It is measured only if the program's output is a
  // pipe, and is the largest possible size if the kernel does not report it.
  Size written;

  [[nodiscard]] bool succeeded() const { return stopped == Stop::none && exit_code == 0 && signal == 0; }
};

}  // namespace judge
