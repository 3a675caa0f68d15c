#include "judge/sandbox/probe.h"

#include <fmt/core.h>
#include <sys/syscall.h>

#include <algorithm>

#include "judge/sandbox/delegation.h"
#include "judge/support/error.h"
#include "judge/support/places.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {

std::string_view name_of(Tier tier) {
  return tier == Tier::namespaces ? "namespaces" : tier == Tier::landlock ? "landlock" : "none";
}

int landlock_abi() {
  constexpr unsigned kAskVersion = 1;
  const auto offered =
      static_cast<int>(std::max(0L, ::syscall(SYS_landlock_create_ruleset, 0, 0, kAskVersion)));
  const std::optional<std::string> cap = environment_variable("JUDGE_LANDLOCK_ABI");
  if (!cap) return offered;
  if (cap->size() > 2 || !std::all_of(cap->begin(), cap->end(), is_digit)) {
    throw UserError("JUDGE_LANDLOCK_ABI: expected a number from 0 to 99, found " + quote(*cap));
  }
  return std::min(offered, std::stoi(*cap));
}

std::optional<std::string> probe(Tier tier, const Workspace& workspace) {
  const Isolation isolation{tier, landlock_abi()};
  if (tier == Tier::landlock && isolation.landlock_abi == 0) {
    return "this kernel has no Landlock (it needs Linux 5.13 with the landlock security module enabled)";
  }
  try {
    const Usage usage = Sandbox(isolation, workspace, {.readable = {"/usr/lib"}}).run({}, "").usage;
    if (!usage.succeeded()) return "a trial run " + describe_ending(usage);
  } catch (const JudgeError& error) {
    return error.what();
  }
  return std::nullopt;
}

Isolation choose_isolation(std::optional<Tier> wanted, const Workspace& workspace) {
  std::string reasons;
  for (const Tier tier : wanted ? std::vector{*wanted} : std::vector{Tier::namespaces, Tier::landlock}) {
    const std::optional<std::string> reason = probe(tier, workspace);
    if (!reason) return {.tier = tier, .landlock_abi = landlock_abi(), .cgroups = delegation().folder};
    reasons += fmt::format("\n  {}: {}", name_of(tier), *reason);
  }
  if (wanted) throw UserError("the isolation that was asked for does not work here:" + reasons);
  throw UserError("no sandbox works here:" + reasons +
                  "\nFor programs that you trust, --isolation none runs them without one.");
}

}  // namespace judge
