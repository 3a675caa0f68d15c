#pragma once

#include "judge/commands/serve/contest/events.h"
#include "judge/service/store/assignment.h"

namespace judge::serve {

// Returns the Submission that an event describes. Its files are read from the store only when they are
// needed. Throws UserError if the judge no longer has its language.
Submission stored_submission(const Store& store, const LanguageTable& languages,
                             const contest::SubmissionEvent& event);

// Converts a stored result's version to the form that this release uses. A version that release 2 stored does
// not cover the problem's graders, so it is converted only if the sources that the result was built from are
// also unchanged. Otherwise it is returned as it is, and the result counts as out of date.
std::string current_version(const Store& store, const LanguageTable& languages, const Assignment& assignment,
                            const contest::SubmissionEvent& event, const contest::ResultEvent& result);

// Returns the test results in a result's stored judgement, in the order that the tests had at the time.
std::vector<TestResult> stored_runs(const Store& store, const contest::ResultEvent& result);

}  // namespace judge::serve
