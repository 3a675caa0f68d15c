#include "judge/commands/serve/submission_list.h"

#include "judge/commands/serve/page.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/judgement_text.h"

namespace judge::serve {
namespace {

// Returns the team with this id, with an account of this username, or with this name. Throws UserError if
// there is none.
const contest::TeamEntry& find_team_by_name(const contest::Contest& contest, const std::string& name) {
  const contest::Account* account = contest.account(name);
  for (const contest::TeamEntry* team :
       {contest.team(name), account != nullptr ? contest.team(account->team) : nullptr}) {
    if (team != nullptr) return *team;
  }
  const auto found = std::ranges::find(contest.teams, lower_case(name), [](const contest::Team& team) {
    return lower_case(team.shown_name());
  });
  if (found == contest.teams.end()) throw UserError("there is no team " + quote(name));
  return *found;
}

}  // namespace

Json verdict_data(const RequestContext& context, const contest::ResultEvent* result) {
  if (result == nullptr) return {{"code", "pending"}, {"words", "pending"}};
  const contest::JudgementType& type = context.contest().rules.judgement_types.of(result->verdict);
  return {{"code", type.id}, {"words", type.name}};
}

Json submission_row(const RequestContext& context, const contest::SubmissionEntry& submission) {
  const contest::Contest& contest = context.contest();
  const ProblemPointer problem = context.site.problems.at(submission.problem_index);
  const Language* language = context.site.evaluator.languages.find_named(submission.language);
  Json row{{"id", submission.id},
           {"time", time_data(submission.time)},
           {"problem", problem->entry.id},
           {"label", problem->entry.label},
           {"problem_title", problem->title},
           {"team", submission.team},
           {"team_name", contest.teams[submission.team_index].shown_name()},
           {"language", language != nullptr ? language->name : submission.language},
           {"verdict", verdict_data(context, submission.result)},
           {"is_practice", !contest.counts(submission)}};
  if (contest.settings.duration && contest.counts(submission))
    row["contest_time"] = contest::clock_text(contest.since_start(submission.time));
  if (!submission.is_pending() &&
      (contest.settings.is_scored || !context.site.judging.stops_at_failure(submission.problem_index)))
    row["score"] = score_text(submission.result->score);
  return row;
}

SubmissionFilter::SubmissionFilter(const RequestContext& context,
                                   const std::function<std::string(const char*)>& value)
    : context_(context),
      problem_(value("problem")),
      language_(value("language")),
      verdict_(value("verdict")) {
  for (const char* name : {"problem", "team", "language", "verdict"}) {
    if (const std::string text(trim(value(name))); !text.empty()) criteria_[name] = text;
  }
  if (!context.viewer.is_jury()) {
    team = context.viewer.team;
  } else if (criteria_.contains("team")) {
    team = &find_team_by_name(context.contest(), criteria_.at("team"));
  }
  while (versions_.size() < context.contest().problems.size() && verdict_ == "outdated")
    versions_.push_back(context.site.judging.version_of(versions_.size()));
}

bool SubmissionFilter::matches(const contest::SubmissionEntry& submission) const {
  if ((team != nullptr && submission.team_index != team->index) ||
      !context_.viewer.sees_details(submission) || (!problem_.empty() && submission.problem != problem_) ||
      (!language_.empty() && submission.language != language_))
    return false;
  const contest::ResultEvent* result = submission.result;
  if (verdict_.empty() || result == nullptr) return verdict_.empty() || verdict_ == "pending";
  return versions_.empty() ? code_of(result->verdict) == verdict_
                           : result->version != versions_[submission.problem_index];
}

size_t SubmissionFilter::latest_before(size_t id) const {
  const contest::Contest& contest = context_.contest();
  const auto fits = [&](size_t other) { return matches(contest.submissions[other - 1]); };
  const auto search = [&](const auto& ids, auto end) {
    const auto found = std::find_if(std::reverse_iterator(end), ids.rend(), fits);
    return found != ids.rend() ? *found : 0;
  };
  if (team != nullptr) return search(team->submissions, std::ranges::lower_bound(team->submissions, id));
  if (!context_.viewer.is_jury()) return 0;
  // Only the smallest of the contest's indices for the criteria has to be searched.
  const std::set<size_t>* fewest = nullptr;
  for (const auto& [property, value] : criteria_) {
    const std::set<size_t>& ids = contest.submissions_with(property, value);
    if (value != "outdated" && (fewest == nullptr || ids.size() < fewest->size())) fewest = &ids;
  }
  if (fewest != nullptr) return search(*fewest, fewest->lower_bound(id));
  size_t candidate = std::min(id - 1, contest.submissions.size());
  while (candidate > 0 && !fits(candidate)) --candidate;
  return candidate;
}

Json SubmissionFilter::data() const {
  Json verdicts = Json::array();
  Json languages = Json::array();
  const auto add = [](Json& choices, std::string_view value, std::string_view text,
                      const std::string& chosen) {
    choices.push_back({{"value", value}, {"text", text}, {"is_chosen", value == chosen}});
  };
  for (int code = 0; code < static_cast<int>(Verdict::skipped); ++code)
    add(verdicts, code_of(static_cast<Verdict>(code)), name_of(static_cast<Verdict>(code)), verdict_);
  add(verdicts, "pending", "pending", verdict_);
  if (context_.viewer.is_jury()) add(verdicts, "outdated", "judged before the problem changed", verdict_);
  for (const Language* language : context_.site.languages.offered)
    add(languages, language->id, language->name, language_);
  return {{"problems", problem_choices(context_, problem_)},
          {"verdicts", verdicts},
          {"languages", languages},
          {"team", criteria_.contains("team") ? criteria_.at("team") : ""}};
}

std::string SubmissionFilter::description() const {
  Strings parts;
  for (const auto& [name, text] : criteria_) parts.push_back(join({name, text}, " "));
  return join(parts, ", ");
}

std::string SubmissionFilter::query() const {
  Strings parts;
  for (const auto& [name, text] : criteria_) parts.push_back(name + "=" + http::url_encoded(text));
  return join(parts, "&");
}

}  // namespace judge::serve
