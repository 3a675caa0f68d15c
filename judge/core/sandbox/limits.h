#pragma once

#include <string>

#include "judge/core/support/units.h"
#include "judge/usage.h"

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

// "exited with status 3", or "was killed by SIGSEGV (invalid memory access)".
std::string describe_ending(const Usage& usage);
// A clause on what the sandbox did that may explain a failure, starting with "; ". Empty if it did nothing.
std::string describe_refusal(const Usage& usage);

}  // namespace judge
