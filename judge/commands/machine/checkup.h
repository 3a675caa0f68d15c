#pragma once

// The checks behind `judge doctor`, and their results.

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/sandbox/delegation.h"

namespace judge {

// Whether one sandbox tier works on this machine.
struct TierHealth {
  Tier tier;
  std::optional<std::string> unavailable_reason;
};

// Whether one language's toolchain is installed and can run a sample program.
struct LanguageHealth {
  enum class Status { ok, missing, broken, untested };

  std::string id;
  std::string name;
  Status status = Status::missing;
  std::string tool;
  std::string version;
  std::string message;
};

// Everything that `judge doctor` reports about this machine.
struct Checkup {
  std::vector<TierHealth> tiers;
  std::optional<Tier> in_use;
  // Why the tier `in_use` was chosen, or why no tier can be used.
  std::string reason;
  int landlock_abi = 0;
  size_t cores = 0;
  Delegation cgroup;
  // The languages are tried only if a sandbox tier can be used. Otherwise this list is empty.
  std::vector<LanguageHealth> languages;
};

// Tries to set up each sandbox tier, and compiles and runs each language's sample program.
Checkup check_machine(const EvaluatorOptions& options);

}  // namespace judge
