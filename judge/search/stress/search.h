#pragma once

#include "judge/search/stress/case_source.h"
#include "judge/search/stress/differential_test.h"

namespace judge {

struct CaseSequence {
  std::function<Case(size_t number)> input;
  std::function<bool(size_t number)> should_run;  // until the first that is not
  size_t extra_cases_after_failure = 0;           // are tried for a shorter one
  std::function<std::string()> activity = [] { return "cases tried"; };
};

// Tries cases in order on all cores, up to the first that fails. `result` is up to date whenever this returns
// or throws.
void search(const DifferentialTest& test, const CaseSequence& cases, StressResult& result);

// For as long as the options allow. Where nothing can be shrunk, it goes on for a while after a failure.
void search(const DifferentialTest& test, const CaseSource& source, const StressOptions& options,
            StressResult& result);

// Replaces `result.counterexample` by ever simpler ones that fail in the same way, so that it is the best so
// far if this is interrupted. The source must have a description.
void minimize(const DifferentialTest& differential, const CaseSource& source, StressResult& result,
              Duration longest);

}  // namespace judge
