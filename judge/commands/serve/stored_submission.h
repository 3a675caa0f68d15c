#pragma once

#include "judge/commands/serve/contest/events.h"
#include "judge/service/store/store.h"

namespace judge::serve {

// The submission that the event is about. Its files are read from the store when they are needed. Throws
// UserError if the judge no longer has its language.
Submission stored_submission(const Store& store, const LanguageTable& languages,
                             const contest::Submitted& event);

// The runs of the result's stored judgement, in the order of the tests at that time.
std::vector<TestResult> stored_runs(const Store& store, const contest::Result& result);

}  // namespace judge::serve
