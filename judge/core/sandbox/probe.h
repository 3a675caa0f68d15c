#pragma once

// Finds out which tiers work here by really setting them up.

#include <optional>
#include <string>
#include <string_view>

#include "judge/core/sandbox/sandbox.h"

namespace judge {

std::string_view name_of(Tier tier);

// The Landlock ABI to use: the kernel's, capped by JUDGE_LANDLOCK_ABI. Zero if there is no Landlock.
int landlock_abi();

// Whether the kernel is gVisor's imitation of Linux. No tier but `none` works there, and the time and memory
// that it reports are not those of Linux.
bool is_gvisor();

// Why the tier does not work here; empty if it does.
std::optional<std::string> probe(Tier tier, const Workspace& workspace);

// The wanted tier, or else the best that works, which is never Tier::none. Throws UserError with the reasons
// if there is none.
Isolation choose_isolation(std::optional<Tier> wanted, const Workspace& workspace);

}  // namespace judge
