#pragma once

#include "judge/prepare/prepare.h"

namespace judge {

// Sets the time limit of a problem that states none, from the solutions that have to meet it. `whole` is that
// problem with all its tests. The times are cached, so that verdicts do not change from one run to the next.
void derive_time_limit(Evaluator& evaluator, const PreparedProblem& whole, const PrepareOptions& options,
                       Problem& problem);

// All that derive_time_limit() could set, in order.
std::vector<Duration> derivable_limits(const Problem& problem);

}  // namespace judge
