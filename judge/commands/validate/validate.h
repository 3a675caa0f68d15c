#pragma once

#include "judge/commands/validate/report.h"
#include "judge/core/prepare/prepare.h"

namespace judge {

struct ValidateOptions {
  uint64_t seed = 0;
  Duration brute_budget = std::chrono::seconds(10);
  bool mutate = false;
  Duration mutation_budget = std::chrono::minutes(10);
  bool harden = false;
  Duration hardening_budget = std::chrono::minutes(1);
  bool save = false;           // add the inputs that close gaps to the problem's tests
  std::set<std::string> only;  // the checks to make, besides those that all need; empty for all
  // Called before the first check, with the problem as it is validated.
  std::function<void(std::shared_ptr<const Problem>)> on_start = [](const auto&) {};
  // Called as each check is finished, which is then the report's last.
  std::function<void(const ValidationReport&)> on_check = [](const ValidationReport&) {};
};

// In the order in which they are made.
std::vector<std::string> check_names();

// Whatever is wrong with the problem's programs or tests is a finding. Throws UserError if they cannot be
// read, or have no toolchain.
ValidationReport validate(Evaluator& evaluator, Problem given, const ValidateOptions& options);

}  // namespace judge
