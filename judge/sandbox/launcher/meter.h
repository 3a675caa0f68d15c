#pragma once

// Looks at a running program from outside.

#include "judge/sandbox/launcher/spawn.h"

namespace judge::launcher {

constexpr uint64_t kMostScratchFiles = 10'000;

struct Reading {
  Duration cpu{};
  Size memory;  // resident and swapped pages, page tables, and scratch files
  uint64_t tasks = 0;
};

// A thorough look also goes through the mappings, for their own cost and the deleted files that they keep.
enum class Depth { quick, thorough };

Reading measure(const Confinement& confinement, pid_t leader, Depth depth);

// Over all its threads; zero if it is gone.
Duration own_cpu(pid_t pid);
uint64_t threads_of(pid_t pid);

// Whether the pipe `input` is empty, no thread is running, and one is blocked on reading.
bool is_waiting_for_input(const Confinement& confinement, pid_t leader, int input);

// The longest that any one thread of the run has been ready but without a core.
Duration time_waiting_for_a_core(const Confinement& confinement, pid_t leader);

}  // namespace judge::launcher
