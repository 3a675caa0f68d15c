#include "judge/commands/serve/stored_submission.h"

namespace judge::serve {

Submission stored_submission(const Store& store, const LanguageTable& languages,
                             const contest::SubmissionEvent& event) {
  Submission submission{.language = languages.find_named(event.language), .entry_point = event.entry_point};
  if (submission.language == nullptr) throw UserError("there is no language " + event.language + " any more");
  for (const auto& file : event.files) {
    submission.files.push_back(
        {.name = file.first, .display_path = file.first, .hash = file.second, .load = [&store, file] {
           return store.contents(file.second, file.first);
         }});
  }
  return submission;
}

std::string current_version(const Store& store, const LanguageTable& languages, const Assignment& assignment,
                            const contest::SubmissionEvent& event, const contest::ResultEvent& result) {
  std::string renamed = store.current_key(result.version);
  if (renamed == result.version || assignment.problem().included.empty() || result.stored.empty())
    return renamed;
  try {
    // Reading the submission makes the store rename its old key, so it must be read before the judgement is.
    const std::string key = assignment.read(stored_submission(store, languages, event)).key;
    return key == store.judgement(result.stored).sources_key ? renamed : result.version;
  } catch (const UserError&) {
    // The problem no longer accepts this submission, which means that it has changed.
    return result.version;
  }
}

std::vector<TestResult> stored_runs(const Store& store, const contest::ResultEvent& result) {
  return result.stored.empty() ? std::vector<TestResult>() : store.judgement(result.stored).tests;
}

}  // namespace judge::serve
