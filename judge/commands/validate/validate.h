#pragma once

#include "judge/commands/validate/report.h"
#include "judge/core/prepare/prepare.h"

namespace judge {

// Which checks `judge validate` runs, and how long the searches among them may take.
struct ValidateOptions {
  uint64_t seed = 0;
  Duration brute_budget = std::chrono::seconds(10);
  bool mutate = false;
  Duration mutation_budget = std::chrono::minutes(10);
  bool harden = false;
  Duration hardening_budget = std::chrono::minutes(1);
  // Whether to add the inputs that close gaps to the problem's tests.
  bool save = false;
  // The names of the checks to run, besides those that they depend on. If it is empty, all checks run.
  std::set<std::string> only;
  // Called before the first check, with the problem as it will be validated.
  std::function<void(std::shared_ptr<const Problem>)> on_start = [](const auto&) {};
  // Called after each check. That check is then the last one in the report.
  std::function<void(const ValidationReport&)> on_check = [](const ValidationReport&) {};
};

// Returns the names of the checks, in the order in which they run.
std::vector<std::string> check_names();

// Runs the checks on a problem. Any fault in the problem's programs or tests becomes a finding in the report.
// Throws UserError if they cannot be read, or if a program's toolchain is not installed.
ValidationReport validate(Evaluator& evaluator, Problem loaded_problem, const ValidateOptions& options);

}  // namespace judge
