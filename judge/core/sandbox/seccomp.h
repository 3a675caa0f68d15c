#pragma once

// The system call filters, as BPF programs for the launcher to load.
//
// A launcher loads the main filter once and its children inherit it, so a run pays nothing for it. The
// launcher still has to fork, kill and pass descriptors, which its children must not. The filter lets those
// calls through when a spare argument holds a random 64-bit key. exec wipes the key from the child.

#include <cstdint>
#include <string>

namespace judge {

uint64_t launcher_key();

// Allows what language runtimes and compilers need. Anything else fails with an error; a call through a
// foreign ABI kills the process.
const std::string& main_filter(bool may_fork);

// Refuses signals to any process but kOwnPidPlaceholder, for kernels whose Landlock cannot.
const std::string& signal_filter();

}  // namespace judge
