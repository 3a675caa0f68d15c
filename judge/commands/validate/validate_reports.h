#pragma once

#include "judge/commands/validate/report.h"
#include "judge/render/judgement_text.h"

namespace judge {

// One problem from the command line of `judge validate`, and its report.
struct ValidatedProblem {
  // The path or name by which the problem was found.
  std::string argument;
  // This is null if the problem could not be loaded.
  std::shared_ptr<const Problem> problem;
  ValidationReport report;
};

std::string render_validate_heading(const Problem& problem, const Paint& paint);

// Formats the most recent check in the report: its status line, its findings, and its table if it has one.
std::string render_last_check(const ValidationReport& report, const Paint& paint);

// Returns a text such as "2 errors, 1 warning".
std::string render_validate_total(const ValidationReport& report, const Paint& paint);

std::string validate_json(const std::vector<ValidatedProblem>& problems);
// Returns a single page that needs no network and runs no script.
std::string validate_html(const std::vector<ValidatedProblem>& problems);

}  // namespace judge
