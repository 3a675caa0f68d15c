#pragma once

#include "judge/report/terminal.h"
#include "judge/validate/report.h"

namespace judge {

std::string render_validate_heading(const Problem& problem, const Paint& paint);

// The report's last check: its line, its findings, and its table if it has one.
std::string render_last_check(const ValidationReport& report, const Paint& paint);

// "2 errors, 1 warning"
std::string render_validate_total(const ValidationReport& report, const Paint& paint);

}  // namespace judge
