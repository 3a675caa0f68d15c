#include "judge/commands/serve/contest/contest.h"

#include <algorithm>
#include <charconv>

#include "judge/core/support/error.h"
#include "judge/core/support/text.h"

namespace judge::contest {
namespace {

void require(bool condition) {
  if (!condition) throw JudgeError("the journal has an event that does not follow from those before it");
}

// Returns the number of the entry that has this API id, or zero. An entry's API id is its number in decimal,
// unless it is one of `explicit_ids`.
template <typename Entry>
size_t number_for_api_id(const std::string& api_id, const std::deque<Entry>& all,
                         const std::unordered_map<std::string, size_t>& explicit_ids) {
  if (const auto found = explicit_ids.find(api_id); found != explicit_ids.end()) return found->second;
  size_t number = 0;
  std::from_chars(api_id.data(), api_id.data() + api_id.size(), number);
  if (number == 0 || number > all.size()) return 0;
  return api_id_of(all[number - 1]) == api_id ? number : 0;
}

}  // namespace

Contest::Contest(std::vector<std::string> problem_ids, bool as_course, ContestRules contest_rules)
    : problems(std::move(problem_ids)),
      is_course(as_course),
      rules(std::move(contest_rules)),
      versions_judged(problems.size()),
      public_board(settings, problems.size()),
      jury_board(settings, problems.size()) {}

const TeamEntry* Contest::team(const std::string& id) const {
  const auto found = team_indices_.find(id);
  return found != team_indices_.end() ? &teams[found->second] : nullptr;
}

const Organization* Contest::organization(const std::string& id) const {
  const auto found = organization_indices_.find(id);
  return found != organization_indices_.end() ? &organizations[found->second] : nullptr;
}

const Account* Contest::account(std::string_view username) const {
  const auto found = accounts.find(lower_case(username));
  return found != accounts.end() ? &found->second : nullptr;
}

size_t Contest::problem_index(const std::string& id) const {
  const auto found = std::ranges::find(problems, id);
  return found != problems.end() ? static_cast<size_t>(found - problems.begin()) : SIZE_MAX;
}

size_t Contest::submission_number(const std::string& api_id) const {
  return number_for_api_id(api_id, submissions, submission_api_ids_);
}

size_t Contest::clarification_number(const std::string& api_id) const {
  return number_for_api_id(api_id, clarifications, clarification_api_ids_);
}

const std::set<size_t>& Contest::submissions_with(const std::string& property,
                                                  const std::string& value) const {
  static const std::set<size_t> kNone;
  const auto found = by_property_.find({property, value});
  return found != by_property_.end() ? found->second : kNone;
}

bool Contest::counts(const SubmissionEntry& submission) const {
  const Milliseconds time = since_start(submission.time);
  return submission.problem_index != SIZE_MAX &&
         (!settings.duration || (settings.start && time >= Milliseconds() && time < *settings.duration));
}

bool Contest::is_frozen(const SubmissionEntry& submission) const {
  return settings.duration && !state.thawed && counts(submission) &&
         since_start(submission.time) >= *settings.duration - settings.freeze;
}

ScoreboardCell Contest::unfrozen_cell(const TeamEntry& team, size_t problem) const {
  std::vector<ContestAttempt> attempts;
  for (const size_t id : team.submissions) {
    const SubmissionEntry& submission = submissions[id - 1];
    if (submission.problem_index == problem)
      attempts.push_back({id, since_start(submission.time), submission.result});
  }
  return cell_of(settings, std::move(attempts), rules.judgement_types);
}

// Derives the contest's phases from its settings, its milestones and `now`.
ContestState Contest::state_now() const {
  if (!settings.duration) return {.started = milestones.opened};
  if (!settings.start) return {};
  const auto if_past = [&](Time time) { return time <= now ? std::optional(time) : std::nullopt; };
  const Time end = *settings.start + *settings.duration;
  const bool freezes = settings.freeze > Milliseconds();
  std::optional<Time> thawed = milestones.thawed;
  if (!thawed && freezes && settings.thaw && *settings.thaw >= end) thawed = if_past(*settings.thaw);
  return {if_past(*settings.start), freezes ? if_past(end - settings.freeze) : std::nullopt, if_past(end),
          thawed, milestones.finalized};
}

std::vector<Contest::Exposure> Contest::exposures() const {
  std::vector<Exposure> levels;
  levels.reserve(submissions.size());
  for (const SubmissionEntry& submission : submissions) {
    if (counts(submission)) {
      levels.push_back(is_frozen(submission) ? Exposure::result_frozen : Exposure::result_public);
    } else {
      levels.push_back(Exposure::hidden);
    }
  }
  return levels;
}

void Contest::advance(Time time) {
  now = std::max(now, time);
  const ContestState before = std::exchange(state, state_now());
  if (before == state) return;
  if (before.thawed != state.thawed) return update_everything();
  if (before.started != state.started) return announce_change();
  ++changes;
  ++public_changes;
  on_change({ContestChange::Of::state});
}

void Contest::announce_change() {
  ++changes;
  ++public_changes;
  on_change({ContestChange::Of::everything});
}

void Contest::report_progress(size_t submission, std::optional<TestResult> run) {
  SubmissionEntry& entry = submissions.at(submission - 1);
  if (!run || !entry.progress) entry.progress.emplace();
  if (run) entry.progress->push_back(*run);
  ++teams[entry.team_index].changes;
  ++changes;
}

// Recomputes a team's cell for one problem on both scoreboards.
void Contest::update_cell(const TeamEntry& team, size_t problem) {
  if (problem == SIZE_MAX) return;
  std::vector<ContestAttempt> all;
  std::vector<ContestAttempt> shown;
  for (const size_t id : team.submissions) {
    const SubmissionEntry& submission = submissions[id - 1];
    if (submission.problem_index != problem || !counts(submission)) continue;
    all.push_back({id, since_start(submission.time), submission.result});
    shown.push_back({id, since_start(submission.time), is_frozen(submission) ? nullptr : submission.result});
  }
  jury_board.set_cell(team.index, problem, cell_of(settings, std::move(all), rules.judgement_types));
  public_board.set_cell(team.index, problem, cell_of(settings, std::move(shown), rules.judgement_types));
}

void Contest::update_everything() {
  state = state_now();
  for (const TeamEntry& team : teams) {
    for (size_t problem = 0; problem < problems.size() && !team.submissions.empty(); ++problem)
      update_cell(team, problem);
  }
  public_board.invalidate();
  jury_board.invalidate();
  announce_change();
}

void Contest::apply(Event event) {
  ++changes;
  std::visit([&](auto& alternative) { apply_event(std::move(alternative)); }, event);
}

void Contest::apply_event(Settings event) {
  const std::vector<Exposure> exposures_before = exposures();
  // The start is compared with the event's own time and not with `now`, so that a replay counts the same
  // withdrawals.
  const auto has_started = [&](const Settings& schedule) {
    return !schedule.duration || (schedule.start && schedule.start <= event.changed);
  };
  const bool hides_problems = event.changed && has_started(settings) && !has_started(event);
  settings = std::move(event);
  if (settings.start) settings.paused_countdown.reset();
  // If the new end lies after a thaw or a finalization, that milestone is undone.
  for (std::optional<Time>* milestone : {&milestones.thawed, &milestones.finalized}) {
    if (*milestone && (!settings.start || since_start(**milestone) < *settings.duration)) milestone->reset();
  }
  state = state_now();
  const bool hides_submissions = !std::ranges::equal(exposures_before, exposures(), std::less_equal());
  if (hides_problems || hides_submissions) ++withdrawals;
  update_everything();
}

void Contest::apply_event(const Milestones& event) {
  milestones = event;
  update_everything();
}

void Contest::apply_event(Team event) {
  const auto [entry, is_new] = team_indices_.emplace(event.id, teams.size());
  if (is_new) teams.push_back({.index = entry->second});
  Team& stored = teams[entry->second];
  if (!is_new && event.is_hidden && !stored.is_hidden) ++withdrawals;
  stored = std::move(event);
  for (Scoreboard* board : {&public_board, &jury_board})
    board->set_team(entry->second, stored.shown_name(), !stored.is_hidden && !stored.is_guest);
  if (is_new) {
    on_change({ContestChange::Of::team, entry->second});
  } else {
    announce_change();
  }
}

void Contest::apply_event(Organization event) {
  const auto [entry, is_new] = organization_indices_.emplace(event.id, organizations.size());
  if (is_new) organizations.emplace_back();
  organizations[entry->second] = std::move(event);
  on_change({ContestChange::Of::organization, entry->second});
}

void Contest::apply_event(Account event) {
  require(event.role >= Role::team && event.role <= Role::admin);
  Account& stored = accounts[lower_case(event.username)];
  // An account from the contest package takes precedence over any event with the same username.
  if (!stored.is_packaged) stored = std::move(event);
}

void Contest::apply_event(Session event) {
  sessions.erase(event.key);
  if (event.expires > now) sessions.emplace(std::string(event.key), std::move(event));
}

void Contest::apply_event(SubmissionEvent event) {
  require(event.id == submissions.size() + 1 && !event.files.empty());
  if (event.api_id) submission_api_ids_[*event.api_id] = event.id;
  // The team may have been removed from the package since it submitted. A hidden team then stands in for it.
  if (team(event.team) == nullptr) apply_event(Team{.id = event.team, .name = event.team, .is_hidden = true});
  TeamEntry& owner = teams[team_indices_.at(event.team)];
  owner.submitted_bytes += event.size;
  const size_t problem = problem_index(event.problem);
  const size_t id = submissions.emplace_back(SubmissionEntry{std::move(event), owner.index, problem}).id;
  if (problem == SIZE_MAX) return;
  owner.submissions.push_back(id);
  ++owner.changes;
  by_property_[{"verdict", "pending"}].insert(id);
  by_property_[{"problem", problems[problem]}].insert(id);
  by_property_[{"language", submissions.back().language}].insert(id);
  update_cell(owner, problem);
  on_change({ContestChange::Of::submission, id - 1});
}

void Contest::apply_event(ResultEvent event) {
  require(event.submission - 1 < submissions.size() && event.verdict >= Verdict::accepted &&
          event.verdict < Verdict::skipped);
  if (event.rejudge == 0) return publish(std::move(event));
  // The result of a rejudge is held back until that rejudge is applied.
  const size_t id = event.submission;
  if (event.rejudge == rejudge.id && rejudge.state == Rejudge::State::open) rejudged[id] = std::move(event);
}

void Contest::publish(ResultEvent result) {
  SubmissionEntry& submission = submissions[result.submission - 1];
  const PublishedResult* before = submission.result;
  submission.result = &results.emplace_back(PublishedResult{std::move(result), results.size() + 1});
  submission.progress.reset();
  if (submission.problem_index == SIZE_MAX) return;
  std::map<std::string, size_t>& versions = versions_judged[submission.problem_index];
  if (before != nullptr) --versions[before->version];
  ++versions[submission.result->version];
  by_property_[{"verdict", std::string(before != nullptr ? code_of(before->verdict) : "pending")}].erase(
      submission.id);
  by_property_[{"verdict", std::string(code_of(submission.result->verdict))}].insert(submission.id);
  ++teams[submission.team_index].changes;
  update_cell(teams[submission.team_index], submission.problem_index);
  on_change({ContestChange::Of::result, results.size() - 1});
}

void Contest::apply_event(Clarification event) {
  require(event.id == clarifications.size() + 1 && event.reply_to < event.id);
  if (event.api_id) clarification_api_ids_[*event.api_id] = event.id;
  if (event.reply_to > 0) clarifications[event.reply_to - 1].replies.push_back(event.id);
  // At most one of `from` and `to` names a team. If neither does, the clarification is for everyone.
  const TeamEntry* concerned_team = team(event.from + event.to);
  if (concerned_team != nullptr) {
    ++teams[concerned_team->index].changes;
  } else {
    ++public_changes;
  }
  clarifications.push_back({std::move(event)});
  on_change({ContestChange::Of::clarification, clarifications.size() - 1});
}

void Contest::apply_event(Rejudge event) {
  require(std::ranges::all_of(event.submissions, [&](size_t id) { return id - 1 < submissions.size(); }));
  rejudge = std::move(event);
  for (auto& [submission, result] : std::exchange(rejudged, {})) {
    // A rejudge that ends in a judge error keeps the earlier verdict.
    if (rejudge.state == Rejudge::State::applied && result.verdict != Verdict::judge_error)
      publish(std::move(result));
  }
}

}  // namespace judge::contest
