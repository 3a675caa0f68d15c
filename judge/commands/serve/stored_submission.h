#pragma once

#include "judge/commands/serve/contest/events.h"
#include "judge/service/store/assignment.h"

namespace judge::serve {

// The submission that the event is about. Its files are read from the store when they are needed. Throws
// UserError if the judge no longer has its language.
Submission stored_submission(const Store& store, const LanguageTable& languages,
                             const contest::SubmissionEvent& event);

// The version of the problem that a stored result counts as judged under. Release 2 left graders out of its
// versions, so a result of that release is current only if the sources that it was built from are unchanged
// too.
std::string current_version(const Store& store, const LanguageTable& languages, const Assignment& assignment,
                            const contest::SubmissionEvent& event, const contest::ResultEvent& result);

// The runs of the result's stored judgement, in the order of the tests at that time.
std::vector<TestResult> stored_runs(const Store& store, const contest::ResultEvent& result);

}  // namespace judge::serve
