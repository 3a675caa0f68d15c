#pragma once

#include "judge/units.h"

namespace judge {

// How a run ended and what it used.
struct Usage {
  // Why the sandbox killed it, if it did.
  enum class Stop { none, cpu, wall, memory, output, tasks, ordered, waiting_for_input, idle };

  // What it asked for in vain, of the things that work outside a sandbox.
  enum class Refusal { none, process, network, shared_memory, writing_outside, link_or_mode };

  Stop stopped = Stop::none;
  int exit_code = 0;
  int signal = 0;  // zero if it exited
  Duration cpu{};
  Duration wall{};
  Size memory;
  Refusal refused = Refusal::none;
  bool shared_memory = false;  // it mapped some, which counts in full
  // Only if its output is a pipe: all that it wrote, to that or elsewhere. The greatest size if the kernel
  // does not tell.
  Size written;

  [[nodiscard]] bool succeeded() const { return stopped == Stop::none && exit_code == 0 && signal == 0; }
};

}  // namespace judge
