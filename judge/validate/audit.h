#pragma once

#include "judge/evaluator/engine.h"
#include "judge/validate/results.h"

namespace judge {

struct AuditOptions {
  uint64_t seed = 0;
  Duration brute_budget = std::chrono::seconds(10);
  bool mutate = false;
  Duration mutation_budget = std::chrono::minutes(10);
  bool save = false;           // add the inputs that close gaps to the problem's tests
  std::set<std::string> only;  // the checks to make, besides those that all need; empty for all
  // Called as each check is finished, which is then the audit's last.
  std::function<void(const Audit&)> on_check = [](const Audit&) {};
};

// In the order in which they are made.
std::vector<std::string> check_names();

// Whatever is wrong with the problem's programs or tests is a finding. Throws UserError if they cannot be
// read, or have no toolchain.
Audit audit(Engine& engine, const Problem& problem, const AuditOptions& options);

}  // namespace judge
