#include "judge/commands/serve/event_recorder.h"

#include "judge/commands/serve/contest/journal.h"
#include "judge/commands/serve/contest/passwords.h"
#include "judge/commands/serve/contest/settings.h"
#include "judge/core/support/text.h"

namespace judge::serve {

EventRecorder::EventRecorder(contest::Contest& contest, Store& store, const contest::ContestPackage& package,
                             const std::function<std::string(const contest::ResultEvent&)>& current_version,
                             Notify notify)
    : contest_(contest), store_(store), notify_(std::move(notify)) {
  contest_.advance(contest::current_time());
  for (const contest::Organization& organization : package.organizations) contest_.apply(organization);
  for (const contest::Team& team : package.teams) contest_.apply(team);
  for (const contest::Account& account : package.accounts) contest_.apply(account);
  bool has_settings = false;
  store_.replay([&](const std::string& type, const std::string& text) {
    try {
      contest::Event event = contest::decode_event(type, text);
      has_settings = has_settings || std::holds_alternative<contest::Settings>(event);
      if (auto* result = std::get_if<contest::ResultEvent>(&event))
        result->version = current_version(*result);
      contest_.apply(std::move(event));
    } catch (const JudgeError& error) {
      throw UserError({store_.folder() / kStoreFile}, error.what());
    }
  });
  if (!has_settings)
    record_all(
        {contest::Milestones{.opened = contest_.now, .cookie_key = contest::new_token()}, package.settings});
  if (contest::Milestones with_key = contest_.milestones; !with_key.cookie_key) {
    with_key.cookie_key = contest::new_token();
    record(with_key);
  }
  // For each setting the latest change wins, whether it was made in contest.yaml or on the jury's page.
  if (contest::Settings edited = contest_.settings; edited.file != package.settings.file) {
    contest::apply_file_edits(edited, package.settings_file);
    change_settings(edited);
  }
  const auto orphaned =
      std::ranges::count(contest_.submissions, SIZE_MAX, &contest::SubmissionEntry::problem_index);
  if (orphaned > 0)
    notify_(pluralize(static_cast<size_t>(orphaned), "submission") +
            " for problems that are no longer served: they are kept, and do not count");
}

void EventRecorder::record_all(std::vector<contest::Event> events, const FileSet& contents) {
  std::vector<std::pair<std::string, std::string>> records;
  std::ranges::transform(events, std::back_inserter(records), contest::encode);
  store_.append(records, contents);
  for (contest::Event& event : events) contest_.apply(std::move(event));
  on_recorded();
}

void EventRecorder::change_settings(contest::Settings settings) {
  const contest::Settings& old = contest_.settings;
  if (contest_.state.is_frozen() && settings.start == old.start && settings.freeze == old.freeze &&
      settings.duration > old.duration)
    settings.freeze += *settings.duration - *old.duration;
  const auto count = [&] {
    return std::ranges::count_if(contest_.submissions, [&](const contest::SubmissionEntry& submission) {
      return contest_.counts(submission);
    });
  };
  const auto before = count();
  settings.changed = contest_.now;
  record(std::move(settings));
  if (const auto difference = count() - before; difference != 0)
    notify_(fmt::format("with the new times, the standings have {} {}",
                        pluralize(static_cast<size_t>(std::abs(difference)), "submission"),
                        difference > 0 ? "more" : "fewer"));
}

}  // namespace judge::serve
