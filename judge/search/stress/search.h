#pragma once

#include "judge/search/stress/case_source.h"
#include "judge/search/stress/differential_test.h"

namespace judge {

// The cases of a search, numbered from 0.
struct CaseSequence {
  std::function<Case(size_t number)> input;
  // The search ends at the first number for which this returns false.
  std::function<bool(size_t number)> should_run;
  // After the first failure, this many more cases are tried in the hope of a shorter failing input.
  size_t extra_cases_after_failure = 0;
  // Gives the text of the progress line.
  std::function<std::string()> activity = [] { return "cases tried"; };
};

// Tries cases in order on all cores, up to the first that fails. `result` is up to date whenever this returns
// or throws.
void search(const DifferentialTest& test, const CaseSequence& cases, StressResult& result);

// Tries the source's cases for as long as the options allow. Without a description a failure cannot be
// shrunk, so the search then goes on for a while to find a shorter one.
void search(const DifferentialTest& test, const CaseSource& source, const StressOptions& options,
            StressResult& result);

// Replaces `result.counterexample` by ever simpler ones that fail in the same way, so that it is the best so
// far if this is interrupted. The source must have a description.
void minimize(const DifferentialTest& differential, const CaseSource& source, StressResult& result,
              Duration max_time);

}  // namespace judge
