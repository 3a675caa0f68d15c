#pragma once

#include "judge/stress/case_source.h"
#include "judge/stress/contest.h"

namespace judge {

// Tries cases in order on all workers, up to the first that fails. Without a description it then goes on for
// a while, and keeps the shortest failure. `result` is up to date whenever this returns or throws.
void search(const Contest& contest, const CaseSource& source, const StressOptions& options,
            StressResult& result);

}  // namespace judge
