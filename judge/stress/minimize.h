#pragma once

#include "judge/stress/case_source.h"
#include "judge/stress/differential_test.h"

namespace judge {

// Replaces `result.counterexample` by ever simpler ones that fail in the same way, so that it is the best so
// far if this is interrupted. The source must have a description.
void minimize(const DifferentialTest& differential, const CaseSource& source, StressResult& result,
              Duration longest = std::chrono::seconds(60));

}  // namespace judge
