#pragma once

#include "judge/commands/validate/report.h"
#include "judge/render/judgement_text.h"

namespace judge {

struct ValidatedProblem {
  std::string argument;
  std::shared_ptr<const Problem> problem;  // null if it cannot be loaded
  ValidationReport report;
};

std::string render_validate_heading(const Problem& problem, const Paint& paint);

// The report's last check: its line, its findings, and its table if it has one.
std::string render_last_check(const ValidationReport& report, const Paint& paint);

// "2 errors, 1 warning"
std::string render_validate_total(const ValidationReport& report, const Paint& paint);

std::string validate_json(const std::vector<ValidatedProblem>& problems);
// One page that needs no network and runs no script.
std::string validate_html(const std::vector<ValidatedProblem>& problems);

}  // namespace judge
