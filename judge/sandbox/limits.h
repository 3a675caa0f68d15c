#pragma once

#include <string>

#include "judge/support/units.h"

namespace judge {

// What one run may use.
struct Limits {
  Duration cpu = std::chrono::seconds(2);   // over all threads and processes
  Duration wall = std::chrono::seconds(5);  // not counting time spent waiting for a core
  Size memory = mib(256);                   // resident, with page tables and scratch files
  Size output = mib(64);
  Size file = mib(64);   // each scratch file; never less than `output`
  unsigned tasks = 256;  // threads and processes
};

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

// "exited with status 3", or "was killed by SIGSEGV (invalid memory access)".
std::string describe_ending(const Usage& usage);
// A clause on what the sandbox did that may explain a failure, starting with "; ". Empty if it did nothing.
std::string describe_refusal(const Usage& usage);

}  // namespace judge
