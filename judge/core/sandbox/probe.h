#pragma once

// Finds out which sandbox tiers work on this machine, by setting each one up and making a trial run.

#include <optional>
#include <string>
#include <string_view>

#include "judge/core/sandbox/sandbox.h"

namespace judge {

std::string_view name_of(Tier tier);

// Returns the Landlock ABI version to use, which is the kernel's, capped by JUDGE_LANDLOCK_ABI. Returns zero
// if the kernel has no Landlock.
int landlock_abi();

// Returns whether the judge is running under gVisor, which imitates the Linux kernel. Only Tier::none works
// there, and gVisor does not report time and memory as Linux does.
bool is_gvisor();

// Returns the reason why the tier does not work on this machine, or nullopt if it works.
std::optional<std::string> probe(Tier tier, const Workspace& workspace);

// Chooses the requested tier or, if none is requested, the strongest tier that works. Tier::none is used only
// on request. Throws a UserError that lists the reasons if no suitable tier works.
Isolation choose_isolation(std::optional<Tier> requested, const Workspace& workspace);

}  // namespace judge
