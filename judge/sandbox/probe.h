#pragma once

// Finds out which tiers work here by really setting them up.

#include <optional>
#include <string>
#include <string_view>

#include "judge/sandbox/sandbox.h"

namespace judge {

std::string_view name_of(Tier tier);

// The Landlock ABI to use: the kernel's, capped by JUDGE_LANDLOCK_ABI. Zero if there is no Landlock.
int landlock_abi();

// Why the tier does not work here; empty if it does.
std::optional<std::string> probe(Tier tier, const Workspace& workspace);

// Picks the wanted tier, or else the best that works, which is never Tier::none.
class IsolationChoice {
 public:
  // Starts to try the namespaces, while the caller gets on with other things.
  explicit IsolationChoice(std::optional<Tier> wanted);

  // Call once. Throws UserError with the reasons if no tier works.
  Isolation make(const Workspace& workspace);

 private:
  std::optional<Tier> wanted_;
  fs::path cgroups_;
  std::shared_ptr<LauncherProcess> attempt_;
  std::string refusal_;  // of that attempt
};

}  // namespace judge
