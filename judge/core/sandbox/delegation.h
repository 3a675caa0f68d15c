#pragma once

// Finds a cgroup v2 that was handed to the judge. No other is ever written to.

#include <string>

#include "judge/core/support/files.h"

namespace judge {

struct Delegation {
  fs::path folder;  // in which cgroups with the memory and pids controllers can be made; empty if none
  std::string unavailable_reason;  // why there is none
};

// Claimed at the first call, which must come before any child process, and put back as it was at exit.
// Throws UserError if JUDGE_CGROUP names a cgroup that cannot be used.
const Delegation& delegation();

// Puts it back now, for a judge that is about to die of a signal.
void end_delegation();

// A name for a new cgroup in its folder. A later judge removes those whose maker has died.
std::string new_cgroup_name();

// Writes a cgroup's control file. False, with errno set, on an error.
bool write_control(const fs::path& file, std::string_view value);

}  // namespace judge
