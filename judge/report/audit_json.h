#pragma once

#include "judge/validate/results.h"

namespace judge {

struct AuditedProblem {
  std::string argument;
  std::unique_ptr<const Problem> problem;  // null if it cannot be loaded
  Audit audit;
};

std::string audit_json(const std::vector<AuditedProblem>& problems);

}  // namespace judge
