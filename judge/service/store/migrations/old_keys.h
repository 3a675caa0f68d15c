#pragma once

// Releases 1 and 2 stored results under keys that differ from the current fingerprints. A key can be computed
// only from the problem and the submission, which a store does not hold, so this migration runs when they are
// next loaded. It computes the old key, and has the store rename it to the current key. Results that are
// still valid are then not judged again, and a served contest offers no needless rejudge. These functions do
// nothing for a problem that has no results from those releases.

#include "judge/core/prepare/prepare.h"
#include "judge/service/fingerprint/fingerprint.h"
#include "judge/service/store/store.h"

namespace judge {

// Determines and stores the generation that the old results were judged with. It is 1, unless their test keys
// match generation 2, which the problem file may have stated at the time.
void adopt_old_generation(Evaluator& evaluator, Store& store, const Problem& problem, PrepareOptions options);
// Renames the old hash of the whole problem, and the old keys of its tests.
void adopt_old_results(Store& store, const PreparedProblem& problem, const Fingerprint& fingerprint);
// Renames the key of one submission's sources.
void adopt_old_results(Store& store, const Problem& problem, const Sources& sources, const std::string& key);

// Release 1 did not store a derived time limit. This function recovers the limit that the store's results
// were judged under, by trying the limits from half to twice the prepared problem's. Returns nothing if no
// different limit matches.
std::optional<Duration> time_limit_of_old_results(const Store& store, const PreparedProblem& problem);

}  // namespace judge
