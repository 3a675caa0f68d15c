#pragma once

// What `judge doctor` finds out.

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/sandbox/delegation.h"

namespace judge {

struct TierHealth {
  Tier tier;
  std::optional<std::string> unavailable_reason;
};

struct LanguageHealth {
  enum class Status { ok, missing, broken, untested };

  std::string id;
  std::string name;
  Status status = Status::missing;
  std::string tool;
  std::string version;
  std::string message;
};

struct Checkup {
  std::vector<TierHealth> tiers;
  std::optional<Tier> in_use;
  std::string reason;  // for using that tier, or for having none
  int landlock_abi = 0;
  size_t cores = 0;
  Delegation cgroup;
  std::vector<LanguageHealth> languages;  // empty without a tier
};

// Sets up each tier, and compiles and runs each language's sample.
Checkup check_machine(const EvaluatorOptions& options);

}  // namespace judge
