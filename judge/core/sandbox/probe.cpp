#include "judge/core/sandbox/probe.h"

#include <fmt/core.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <sys/utsname.h>

#include <algorithm>

#include "judge/core/sandbox/delegation.h"
#include "judge/core/support/error.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Both tiers need a seccomp filter. gVisor takes filters, but refuses this question and the flags with which
// the launcher loads its filter.
std::optional<std::string> why_seccomp_is_unavailable() {
  const uint32_t action = SECCOMP_RET_KILL_PROCESS;
  if (::syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) == 0) return std::nullopt;
  return with_errno("this kernel's seccomp is missing, incomplete or refused");
}

std::string why_no_tier_can_work() {
  const std::string cause =
      is_gvisor()
          ? "this is gVisor, which imitates Linux and lacks the seccomp features that the sandbox needs"
          : "it needs the seccomp of a real Linux kernel, which gVisor and some other container "
            "runtimes and emulators do not provide";
  return fmt::format(
      "the sandbox cannot work on this system at all: {}. No setting of the judge changes that. Use a "
      "virtual "
      "machine, or a container that runs directly on Linux, such as Docker with its default runtime.",
      cause);
}

}  // namespace

bool is_gvisor() {
  utsname system{};
  ::uname(&system);
  // Its older releases have only this fixed date to tell them by.
  return contains(system.release, "gvisor") || contains(system.version, "Sun Jan 10 15:06:54 PST 2016");
}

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
  if (std::optional<std::string> unavailable_reason = why_seccomp_is_unavailable();
      unavailable_reason && tier != Tier::none)
    return unavailable_reason;
  if (tier == Tier::landlock && isolation.landlock_abi == 0) {
    return "this kernel has no Landlock (it needs Linux 5.13 with the landlock security module enabled)";
  }
  try {
    const Usage usage = Sandbox(isolation, workspace, {.readable = {"/usr/lib"}}).run({}, "").usage;
    if (!usage.succeeded()) return "a trial run " + describe_ending(usage);
    if (usage.memory == Size()) return "this kernel does not report how much memory a program used";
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
  std::string message =
      wanted ? "the isolation that was asked for does not work here:" : "no sandbox works here:";
  if (why_seccomp_is_unavailable() && wanted != Tier::none) message = why_no_tier_can_work();
  message += reasons;
  if (wanted != Tier::none && !probe(Tier::none, workspace))
    message += "\nFor programs that you trust, --isolation none runs them without a sandbox.";
  throw UserError(message);
}

}  // namespace judge
