#pragma once

#include "judge/core/problem/test_plan.h"
#include "judge/core/support/blob.h"

namespace judge {

// What a search has to go on if nobody has described the input.
struct AssumedInput {
  // An inferred description, which may well allow inputs that the problem does not.
  std::shared_ptr<const input::Description> description;
  // The inputs of the problem's tests, the smallest first, and the plans that may have generator commands.
  std::vector<Blob> tests;
  std::vector<PlannedTest> plans;
};

}  // namespace judge
