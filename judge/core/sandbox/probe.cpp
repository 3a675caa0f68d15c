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

// Returns the reason why seccomp cannot be used, or nullopt if it can. Both sandbox tiers need a seccomp
// filter. gVisor accepts filters, but it rejects this query, and also the flags with which the launcher loads
// its filter.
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
      "virtual machine, or a container that runs directly on Linux, such as Docker with its default runtime.",
      cause);
}

}  // namespace

bool is_gvisor() {
  utsname system{};
  ::uname(&system);
  // Older releases of gVisor can be recognised only by this fixed build date.
  return contains(system.release, "gvisor") || contains(system.version, "Sun Jan 10 15:06:54 PST 2016");
}

std::string_view name_of(Tier tier) {
  if (tier == Tier::namespaces) return "namespaces";
  return tier == Tier::landlock ? "landlock" : "none";
}

int landlock_abi() {
  constexpr unsigned kQueryVersionFlag = 1;
  const auto kernel_abi =
      static_cast<int>(std::max(0L, ::syscall(SYS_landlock_create_ruleset, 0, 0, kQueryVersionFlag)));
  const std::optional<std::string> max_abi = environment_variable("JUDGE_LANDLOCK_ABI");
  if (!max_abi) return kernel_abi;
  if (max_abi->size() > 2 || !std::all_of(max_abi->begin(), max_abi->end(), is_digit)) {
    throw UserError("JUDGE_LANDLOCK_ABI: expected a number from 0 to 99, found " + quote(*max_abi));
  }
  return std::min(kernel_abi, std::stoi(*max_abi));
}

std::optional<std::string> probe(Tier tier, const Workspace& workspace) {
  const Isolation isolation{tier, landlock_abi()};
  std::optional<std::string> seccomp_error = why_seccomp_is_unavailable();
  if (seccomp_error && tier != Tier::none) return seccomp_error;
  if (tier == Tier::landlock && isolation.landlock_abi == 0) {
    return "this kernel has no Landlock (it needs Linux 5.13 with the landlock security module enabled)";
  }
  try {
    // A request without a command goes through all the set-up of a run, and then exits.
    const Usage usage = Sandbox(isolation, workspace, {.readable = {"/usr/lib"}}).run({}, "").usage;
    if (!usage.succeeded()) return "a trial run " + describe_ending(usage);
    if (usage.memory == Size()) return "this kernel does not report how much memory a program used";
  } catch (const JudgeError& error) {
    return error.what();
  }
  return std::nullopt;
}

Isolation choose_isolation(std::optional<Tier> requested, const Workspace& workspace) {
  std::string reasons;
  for (const Tier tier :
       requested ? std::vector{*requested} : std::vector{Tier::namespaces, Tier::landlock}) {
    const std::optional<std::string> reason = probe(tier, workspace);
    if (!reason) return {.tier = tier, .landlock_abi = landlock_abi(), .cgroups = delegation().folder};
    reasons += fmt::format("\n  {}: {}", name_of(tier), *reason);
  }
  std::string message =
      requested ? "the isolation that was asked for does not work here:" : "no sandbox works here:";
  if (why_seccomp_is_unavailable() && requested != Tier::none) message = why_no_tier_can_work();
  message += reasons;
  if (requested != Tier::none && !probe(Tier::none, workspace))
    message += "\nFor programs that you trust, --isolation none runs them without a sandbox.";
  throw UserError(message);
}

}  // namespace judge
