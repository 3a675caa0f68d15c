#pragma once

#include <string>

#include "judge/core/support/units.h"
#include "judge/usage.h"

namespace judge {

// The resource limits of one run of a program.
struct Limits {
  // The CPU time of all threads and processes together.
  Duration cpu = std::chrono::seconds(2);
  // The wall time, not counting time spent waiting for a core.
  Duration wall = std::chrono::seconds(5);
  // The resident memory, plus page tables and the files in the scratch folder.
  Size memory = mib(256);
  Size output = mib(64);
  // The size of each file in the scratch folder. If `output` is larger, that limit applies instead.
  Size file = mib(64);
  // The number of threads and processes together.
  unsigned tasks = 256;
};

// Describes how a program ended, as in "exited with status 3" or "was killed by SIGSEGV (...)".
std::string describe_ending(const Usage& usage);
// Returns a clause for a verdict's message, starting with "; ", that says what the sandbox did that may
// explain a failure. Returns an empty string if the sandbox did nothing of the kind.
std::string describe_refusal(const Usage& usage);

}  // namespace judge
