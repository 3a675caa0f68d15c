#include "judge/sandbox/probe.h"

#include <fmt/core.h>
#include <sys/syscall.h>

#include <algorithm>

#include "judge/sandbox/delegation.h"
#include "judge/sandbox/launcher_process.h"
#include "judge/sandbox/seccomp.h"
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

IsolationChoice::IsolationChoice(std::optional<Tier> wanted)
    : wanted_(wanted), cgroups_(delegation().folder) {
  try {
    if (wanted.value_or(Tier::namespaces) == Tier::namespaces)
      attempt_ = std::make_shared<LauncherProcess>(Tier::namespaces, cgroups_);
  } catch (const JudgeError& error) {
    refusal_ = error.what();
  }
}

Isolation IsolationChoice::make(const Workspace& workspace) {
  Isolation isolation{Tier::namespaces, landlock_abi(), {}, cgroups_, std::make_shared<SpareLauncher>()};
  if (attempt_) {
    try {
      main_filter(false);  // Made while there is nothing to do but wait.
      attempt_->await();
      isolation.spare->launcher = std::move(attempt_);
      return isolation;
    } catch (const JudgeError& error) {
      refusal_ = error.what();
      attempt_.reset();
    }
  }
  std::string reasons = refusal_.empty() ? "" : "\n  namespaces: " + refusal_;
  isolation.tier = wanted_.value_or(Tier::landlock);
  if (isolation.tier != Tier::namespaces) {
    const std::optional<std::string> reason = probe(isolation.tier, workspace);
    if (!reason) return isolation;
    reasons += fmt::format("\n  {}: {}", name_of(isolation.tier), *reason);
  }
  if (wanted_) throw UserError("the isolation that was asked for does not work here:" + reasons);
  throw UserError("no sandbox works here:" + reasons +
                  "\nFor programs that you trust, --isolation none runs them without one.");
}

}  // namespace judge
