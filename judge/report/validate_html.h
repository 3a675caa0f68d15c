#pragma once

#include "judge/report/json.h"

namespace judge {

// One page that needs no network and runs no script.
std::string validate_html(const std::vector<ValidatedProblem>& problems);

}  // namespace judge
