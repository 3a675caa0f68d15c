#pragma once

// Finds the cgroup v2 that was delegated to the judge, meaning that the judge may manage it. The judge never
// writes to any other cgroup.

#include <string>

#include "judge/core/support/files.h"

namespace judge {

// The result of looking for a delegated cgroup.
struct Delegation {
  // The folder in which the judge can create cgroups with the memory and pids controllers. It is empty if
  // there is none.
  fs::path folder;
  // The reason why `folder` is empty, if it is.
  std::string unavailable_reason;
};

// Returns the delegated cgroup. The first call claims the cgroup, and must come before any child process is
// started. The cgroup is restored to its original state at exit. Throws UserError if JUDGE_CGROUP names a
// cgroup that cannot be used.
const Delegation& delegation();

// Restores the delegated cgroup at once. It is for a judge that is about to die of a signal, and so will not
// run its destructors.
void end_delegation();

// Returns a unique name for a new cgroup in the delegated folder. The name contains this process's id, so
// that a later judge can remove the cgroups of a judge that has died.
std::string new_cgroup_name();

// Writes a cgroup's control file. Returns false, with errno set, on an error.
bool write_control(const fs::path& file, std::string_view value);

}  // namespace judge
