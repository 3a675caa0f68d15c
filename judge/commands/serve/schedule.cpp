// The admin's page for the contest's settings, and for the steps from its start to its final standings.

#include "judge/commands/serve/schedule.h"

#include <thread>

#include "judge/commands/serve/contest/settings.h"
#include "judge/commands/serve/page.h"
#include "judge/core/support/text.h"

namespace judge::serve {
namespace {

// Returns the settings as the form shows them, keyed by their names in contest.yaml.
std::map<std::string, std::string> settings_fields(const contest::Settings& settings) {
  const auto time_text = [](const std::optional<contest::Time>& time) {
    return time ? to_text(contest::date_time_of(*time)) : "";
  };
  const std::string duration = settings.duration ? contest::clock_text(*settings.duration) : "";
  const std::string freeze =
      settings.freeze > contest::Milliseconds() ? contest::clock_text(settings.freeze) : "";
  const char* scoreboard_type = settings.is_scored ? "score" : "pass-fail";
  return {{"name", settings.name},
          {"start_time", time_text(settings.start)},
          {"duration", duration},
          {"scoreboard_freeze_duration", freeze},
          {"scoreboard_thaw_time", time_text(settings.thaw)},
          {"scoreboard_type", scoreboard_type},
          {"penalty_time", std::to_string(settings.penalty)},
          {"registration", settings.allows_registration ? "true" : "false"},
          {"submissions_per_minute", std::to_string(settings.rate_limit)}};
}

// Lists what must be resolved before the Contest API allows results to be final, as in "2 judge errors".
Strings reasons_not_to_finalize(const contest::Contest& contest) {
  Strings reasons;
  const auto add = [&](auto count, const std::string& what) {
    if (count > 0) reasons.push_back(pluralize(static_cast<size_t>(count), what));
  };
  const auto counts = [&](size_t id) { return contest.counts(contest.submissions[id - 1]); };
  add(std::ranges::count_if(contest.unjudged(), counts), "unjudged submission");
  add(std::ranges::count_if(contest.failed(), counts), "judge error");
  add(std::ranges::count_if(contest.clarifications, &contest::ClarificationEntry::is_unanswered),
      "unanswered question");
  add(contest.rejudge.state == contest::Rejudge::State::open ? 1 : 0, "open rejudge");
  return reasons;
}

// Returns the names of the steps that an admin can take now, such as "start" or "thaw".
Strings possible_steps(const contest::Contest& contest) {
  const contest::ContestState& state = contest.state;
  Strings steps;
  if (contest.settings.duration && !state.started) steps.emplace_back("start");
  if (contest.settings.duration && state.started && !state.ended && !state.frozen)
    steps.emplace_back("freeze");
  if (contest.settings.duration && state.started && !state.ended) steps.emplace_back("end");
  if (state.ended && state.is_frozen()) steps.emplace_back("thaw");
  if (state.ended) steps.emplace_back(state.finalized ? "reopen" : "finalize");
  return steps;
}

Response schedule_page(const RequestContext& context) {
  const contest::Contest& contest = context.contest();
  Json data{{"fields", settings_fields(contest.settings)},
            {"is_open", contest.settings.allows_registration},
            {"now", to_text(contest::date_time_of(contest.now))},
            {"has_duration", contest.settings.duration.has_value()},
            {"obstacles", contest.state.ended ? join(reasons_not_to_finalize(contest), ", ") : ""}};
  for (const auto& [name, value] : settings_fields(contest.settings))
    data["old"].push_back({{"name", name}, {"value", value}});
  for (const std::string& step : possible_steps(contest)) data["may_" + step] = true;
  const contest::ContestState& state = contest.state;
  for (const auto& [name, time] : {std::pair("Started", state.started),
                                   {"Frozen", state.frozen},
                                   {"Ended", state.ended},
                                   {"Thawed", state.thawed},
                                   {"Finalized", state.finalized}}) {
    if (time && contest.settings.duration)
      data["history"].push_back({{"name", name}, {"time", time_data(*time)}});
  }
  return page(context, "schedule", "Contest", std::move(data));
}

// Saves the settings form. Only the fields that the admin edited are applied, so that the start keeps its
// seconds, and a step that was taken since the form was loaded is not undone.
Response save_settings(const RequestContext& context) {
  contest::Settings settings = context.contest().settings;
  Yaml changes{.kind = Yaml::Kind::mapping, .where = {"the settings"}};
  for (const auto& [name, now] : settings_fields(settings)) {
    const std::string& field = name;
    const auto has = [&](const std::string& wanted) {
      return std::ranges::count(context.request.form, wanted, &http::Part::name) > 0;
    };
    const std::string text = context.request.field(field);
    if (has(field) && text != (has("old_" + field) ? context.request.field("old_" + field) : now))
      changes.members.push_back(
          {{.scalar = field}, {.where = {replace_all(field, "_", " ")}, .scalar = text, .quoted = true}});
  }
  contest::change_settings(settings, changes);
  const bool is_rescored =
      settings.is_scored != context.contest().settings.is_scored && !context.contest().results.empty();
  change_schedule(context.site, settings);
  // A new kind of scoring makes earlier results out of date, and the overview page offers to rejudge them.
  return redirect(is_rescored ? "/jury" : "/jury/contest");
}

Response take_step(const RequestContext& context) {
  const contest::Contest& contest = context.contest();
  const std::string step = context.request.field("step");
  if (!has_item(possible_steps(contest), step))
    throw HttpError(409, "that step cannot be taken now; reload the page to see the contest's state");
  contest::Settings settings = contest.settings;
  contest::Milestones milestones = contest.milestones;
  // A freeze or an end takes effect in the next millisecond, so that it affects no submission that has
  // already arrived.
  const contest::Time due = contest.now + contest::Milliseconds(1);
  const contest::Milliseconds left = *settings.duration - contest.since_start(due);
  if (step == "start") settings.start = contest.now;
  if (step == "freeze") settings.freeze = left;
  if (step == "end") {
    *settings.duration -= left;
    settings.freeze = std::max(contest::Milliseconds(), settings.freeze - left);
  }
  if (step == "thaw") {
    thaw(context.site);
  } else if (step == "finalize" || step == "reopen") {
    if (const Strings reasons = reasons_not_to_finalize(contest); step == "finalize" && !reasons.empty())
      throw HttpError(409,
                      "the results cannot be finalized until these are resolved: " + join(reasons, ", "));
    milestones.finalized = step == "finalize" ? std::optional(contest.now) : std::nullopt;
    context.site.events.record(milestones);
  } else {
    change_schedule(context.site, settings);
    // The response waits for that millisecond, so that any later request finds the step taken.
    std::this_thread::sleep_until(due);
  }
  return redirect("/jury/contest");
}

}  // namespace

void change_schedule(Site& site, const contest::Settings& settings) {
  const auto ranking_settings = [](const contest::Settings& candidate) {
    return std::tuple(candidate.start, candidate.duration, candidate.freeze, candidate.is_scored,
                      candidate.penalty);
  };
  if (site.contest.state.finalized && ranking_settings(settings) != ranking_settings(site.contest.settings))
    throw HttpError(409, "the results are final; reopen them first");
  site.events.change_settings(settings);
}

void thaw(Site& site) {
  if (!site.contest.state.ended || !site.contest.state.is_frozen())
    throw HttpError(409, "only a frozen contest that has ended can be thawed");
  contest::Milestones milestones = site.contest.milestones;
  milestones.thawed = site.contest.now;
  site.events.record(milestones);
}

Routes schedule_routes() {
  return {{"GET", "/jury/contest", Access::admin, schedule_page},
          {"POST", "/jury/contest", Access::admin, save_settings},
          {"POST", "/jury/step", Access::admin, take_step}};
}

}  // namespace judge::serve
