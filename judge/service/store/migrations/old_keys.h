#pragma once

// Releases 1 and 2 stored results under other keys than today's fingerprints. A key can be computed only from
// the problem and the submission, which a store does not hold, so this migration runs when they are next
// loaded. It computes the old key, and has the store rename it. Results that still hold are then not judged
// again, and a served contest offers no needless rejudge. These functions do nothing for a problem that has
// no results of those releases.

#include "judge/core/prepare/prepare.h"
#include "judge/service/fingerprint/fingerprint.h"
#include "judge/service/store/store.h"

namespace judge {

// Settles which generation the old results were judged with. It is 1, unless their keys are those of
// generation 2, which the problem file may have stated then and no longer does.
void adopt_old_generation(Evaluator& evaluator, Store& store, const Problem& problem, PrepareOptions options);
// Renames the problem's version and the keys of its tests.
void adopt_old_results(Store& store, const PreparedProblem& problem, const Fingerprint& fingerprint);
// Renames the key of one submission's sources.
void adopt_old_results(Store& store, const Problem& problem, const Sources& sources, const std::string& key);

// Release 1 did not keep a derived time limit. This returns the limit that the store's results were judged
// under, if it differs from the prepared problem's only as measurements do.
std::optional<Duration> time_limit_of_old_results(const Store& store, const PreparedProblem& problem);

}  // namespace judge
