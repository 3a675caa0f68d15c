#pragma once

// Builds the seccomp system call filters, as BPF programs for the launcher to load.
//
// A launcher loads the main filter once and its children inherit it, so the filter adds no set-up time to a
// run. But the launcher still has to start processes and pass descriptors, which its children must not do.
// The filter lets those calls through when an unused argument of the call holds a random 64-bit key. A child
// loses the key when exec replaces its memory.

#include <cstdint>
#include <string>

namespace judge {

// Returns the key that lets a launcher's own system calls pass the main filter. It is drawn once for each
// judge process.
uint64_t launcher_key();

// Returns the filter that allows what language runtimes and compilers need. Any other system call fails with
// an error, and a call through a foreign ABI, such as 32-bit x86, kills the process.
const std::string& main_filter(bool may_fork);

// Returns a filter that refuses signals to any process except kOwnPidPlaceholder. It is for kernels whose
// Landlock cannot restrict signals.
const std::string& signal_filter();

}  // namespace judge
