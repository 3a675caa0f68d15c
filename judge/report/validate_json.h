#pragma once

#include "judge/validate/report.h"

namespace judge {

struct ValidatedProblem {
  std::string argument;
  std::shared_ptr<const Problem> problem;  // null if it cannot be loaded
  ValidationReport report;
};

std::string validate_json(const std::vector<ValidatedProblem>& problems);

}  // namespace judge
