#pragma once

#include "judge/report/terminal.h"
#include "judge/validate/results.h"

namespace judge {

std::string render_audit_heading(const Problem& problem, const Paint& paint);

// The audit's last check: its line, its findings, and its table if it has one.
std::string render_last_check(const Audit& audit, const Paint& paint);

// "2 errors, 1 warning"
std::string render_audit_total(const Audit& audit, const Paint& paint);

}  // namespace judge
