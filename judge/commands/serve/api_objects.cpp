#include "judge/commands/serve/api_objects.h"

#include <fmt/core.h>

#include "judge/commands/serve/contest/settings.h"
#include "judge/commands/serve/stored_submission.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"

namespace judge::serve {
namespace {

using contest::absolute_text;
using contest::api_id_of;
using contest::relative_text;

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json or_null(const std::optional<contest::Time>& time) { return time ? Json(absolute_text(*time)) : Json(); }
double in_seconds(int64_t milliseconds) { return static_cast<double>(milliseconds) / 1000; }

void add_time(const RequestContext& call, Json& object, const std::string& prefix, contest::Time time) {
  object[prefix + "time"] = absolute_text(time);
  object[prefix + "contest_time"] = relative_text(call.contest().since_start(time));
}

// One object, which braces would take for a list of them.
Objects only(Json object) {
  Objects all;
  all.push_back(std::move(object));
  return all;
}

size_t one_part(const RequestContext&) { return 1; }

Objects judgement_types(const RequestContext& call, size_t) {
  Objects all;
  for (const contest::JudgementType& type : call.contest().rules.judgement_types.all())
    all.push_back(
        {{"id", type.id}, {"name", type.name}, {"penalty", type.has_penalty}, {"solved", type.is_solved}});
  return all;
}

Objects language_objects(const RequestContext& call, size_t) {
  Objects all;
  for (const Language& language : call.site.evaluator.languages.languages) {
    if (!call.site.languages.used.contains(language.id)) continue;
    Strings extensions;
    for (const std::string& ending : language.extensions) extensions.push_back(ending.substr(1));
    if (language.id == kOutputs) extensions = {"txt", "out", "zip"};
    Json& object = all.emplace_back(Json{{"id", call.site.languages.api_id(language.id)},
                                         {"name", language.name},
                                         {"entry_point_required", false},
                                         {"extensions", extensions}});
    if (const auto listed = call.site.languages.listed_as.lower_bound(language.id);
        call.site.languages.listed_as.contains(language.id) && !listed->second.name.empty())
      object["name"] = listed->second.name;
    for (const auto& [name, command] :
         {std::pair("compiler", &language.compile), {"runner", &language.run}}) {
      if (language.internal || command->empty()) continue;
      const Strings words = expand(*command, {{"tool", language.tool.front()}}, language.flags);
      object[name] = {{"command", words.front()}, {"args", join({words.begin() + 1, words.end()}, " ")}};
    }
  }
  return all;
}

Objects problem_objects(const RequestContext& call, size_t) {
  Objects all;
  if (!call.viewer.sees_problems()) return all;
  for (const ProblemPointer& problem : call.site.problems.all()) {
    const Assignment& assignment = problem->assignment;
    Json object{{"id", problem->entry.id},
                {"label", problem->entry.label},
                {"name", problem->title},
                {"ordinal", all.size()},
                {"time_limit",
                 in_seconds(std::chrono::ceil<contest::Milliseconds>(assignment.limits().time).count())},
                {"test_data_count", assignment.tests().size()}};
    if (!problem->entry.rgb.empty()) object["rgb"] = problem->entry.rgb;
    if (!problem->entry.color.empty()) object["color"] = problem->entry.color;
    if (call.contest().settings.is_scored && !std::isinf(assignment.max_score()))
      object["max_score"] = assignment.max_score();
    all.push_back(std::move(object));
  }
  return all;
}

Objects group_objects(const RequestContext& call, size_t) {
  Objects all;
  for (const contest::Organization& group : call.site.package.groups)
    all.push_back({{"id", group.id}, {"icpc_id", or_null(group.icpc_id)}, {"name", group.name}});
  return all;
}

Objects organization_objects(const RequestContext& call, size_t index) {
  const contest::Organization& it = call.contest().organizations[index];
  return only({{"id", it.id},
               {"icpc_id", or_null(it.icpc_id)},
               {"name", it.name},
               {"formal_name", or_null(it.formal_name)}});
}

Objects team_objects(const RequestContext& call, size_t index) {
  const contest::Team& team = call.contest().teams[index];
  if (!call.viewer.sees(team)) return {};
  return only({{"id", team.id},
               {"icpc_id", or_null(team.icpc_id)},
               {"label", team.label.empty() ? team.id : team.label},
               {"name", team.name},
               {"display_name", or_null(team.display_name)},
               {"organization_id", or_null(team.organization)},
               {"group_ids", team.groups},
               {"hidden", team.is_hidden}});
}

// Practice after the end is no part of the contest's record, and only its author finds it.
bool is_on_record(const RequestContext& call, const contest::SubmissionEntry& submission) {
  return call.viewer.sees(submission) && (call.contest().counts(submission) ||
                                          (call.viewer.owns(submission) && !call.viewer.sees_hidden_tests()));
}

Objects submission_objects(const RequestContext& call, size_t index) {
  const contest::SubmissionEntry& submission = call.contest().submissions[index];
  return is_on_record(call, submission) ? only(submission_object(call, submission)) : Objects();
}

const contest::SubmissionEntry& submission_of(const RequestContext& call, const contest::Result& result) {
  return call.contest().submissions[result.submission - 1];
}

// From the id of a judgement, or of one of its runs.
size_t result_index(const RequestContext&, const std::string& id) {
  return number_in(id.substr(0, id.find('-'))) - 1;
}

// Null if it is hidden.
const contest::PublishedResult* visible_result(const RequestContext& call, size_t index) {
  const contest::PublishedResult& result = call.contest().results[index];
  const contest::SubmissionEntry& submission = submission_of(call, result);
  return is_on_record(call, submission) && call.viewer.sees_result(submission) ? &result : nullptr;
}

Objects judgement_objects(const RequestContext& call, size_t index) {
  const contest::PublishedResult* result = visible_result(call, index);
  if (result == nullptr) return {};
  Json object{
      {"id", std::to_string(result->id)},
      {"submission_id", api_id_of(submission_of(call, *result))},
      {"judgement_type_id", call.viewer.judgement_type(submission_of(call, *result), result->verdict).id},
      {"max_run_time", nullptr}};
  add_time(call, object, "start_", result->started);
  add_time(call, object, "end_", result->ended);
  if (call.contest().settings.is_scored) object["score"] = std::max(0.0, result->score);
  if (result->max_run_time)
    object["max_run_time"] = in_seconds(call.viewer.shown_milliseconds(*result->max_run_time));
  return only(std::move(object));
}

Objects run_objects(const RequestContext& call, size_t index) {
  Objects all;
  const contest::PublishedResult* result = visible_result(call, index);
  if (result == nullptr) return all;
  Json object{{"judgement_id", std::to_string(result->id)}};
  add_time(call, object, "", result->ended);
  for (size_t ordinal = 0; const TestResult& run : stored_runs(call.site.store, *result)) {
    ++ordinal;
    if (run.verdict == Verdict::skipped) continue;
    object["id"] = run_id(*result, ordinal);
    object["ordinal"] = ordinal;
    object["judgement_type_id"] = call.viewer.judgement_type(submission_of(call, *result), run.verdict).id;
    object["run_time"] = in_seconds(call.viewer.shown_milliseconds(run.usage.cpu));
    all.push_back(object);
  }
  return all;
}

Objects clarification_objects(const RequestContext& call, size_t index) {
  const auto& all = call.contest().clarifications;
  const contest::Clarification& it = all[index];
  if (!call.viewer.sees(it)) return {};
  const bool is_reply = it.reply_to > 0 && call.viewer.sees(all[it.reply_to - 1]);
  Json object{{"id", api_id_of(it)},
              {"from_team_id", or_null(it.from)},
              {"to_team_id", or_null(it.to)},
              {"reply_to_id", or_null(is_reply ? api_id_of(all[it.reply_to - 1]) : "")},
              {"problem_id", or_null(call.contest().problem_index(it.problem) != SIZE_MAX ? it.problem : "")},
              {"text", it.text}};
  add_time(call, object, "", it.time);
  return only(std::move(object));
}

// An id has at most 36 characters, so a long one is cut short and made unique.
std::string first_solve_id(const std::string& problem) {
  const std::string id = "first-to-solve-" + problem;
  return contest::is_api_id(id) ? id : id.substr(0, 27) + "-" + hash_of({problem}).substr(0, 8);
}

Objects award_objects(const RequestContext& call, size_t) {
  Objects all;
  if (!call.viewer.sees_scoreboard() || !call.viewer.sees_problems()) return all;
  const contest::Contest& contest = call.contest();
  const contest::Scoreboard::Ranking& ranking = call.viewer.scoreboard().ranking();
  const auto add = [&](const std::string& id, const std::string& citation, const std::vector<size_t>& teams) {
    Strings ids;
    for (const size_t team : teams) ids.push_back(contest.teams[team].id);
    all.push_back({{"id", id}, {"citation", citation}, {"team_ids", ids}});
  };
  // Those who have scored, and are ranked below `above` and no lower than `last`.
  const auto ranked = [&](size_t above, size_t last) {
    std::vector<size_t> teams;
    for (const contest::Place& place : ranking.places) {
      if (place.rank > last || (place.total.solved == 0 && place.total.score == 0)) break;
      if (place.rank > above) teams.push_back(place.team);
    }
    return teams;
  };
  add("winner", "Contest winner", ranked(0, 1));
  for (size_t index = 0, above = 0; const std::string metal : {"Gold", "Silver", "Bronze"}) {
    const size_t count = contest.rules.medals.at(index++);
    if (count > 0) add(lower_case(metal) + "-medal", metal + " medal winner", ranked(above, above + count));
    above += count;
  }
  for (size_t index = 0; const ProblemPointer& problem : call.site.problems.all())
    add(first_solve_id(problem->entry.id), "First to solve problem " + problem->entry.label,
        ranking.first_solvers[index++]);
  return all;
}

// The scoreboard may have a hundred thousand cells, so it is never built as one value.
void add_row(JsonWriter& writer, const RequestContext& call, const contest::Place& place) {
  const contest::Contest& contest = call.contest();
  const bool is_scored = contest.settings.is_scored;
  writer.open_object().add("rank", place.rank).add("team_id", contest.teams[place.team].id);
  writer.key("score").open_object();
  if (is_scored) writer.add("score", number(place.total.score));
  if (!is_scored) writer.add("num_solved", place.total.solved).add("total_time", place.total.penalty);
  if (is_scored ? place.total.score > 0 : place.total.solved > 0) writer.add("time", place.total.last);
  writer.close().key("problems").open_array();
  for (size_t index = 0; index < contest.problems.size() && call.viewer.sees_problems(); ++index) {
    const contest::ScoreboardCell& cell = call.viewer.scoreboard().cells(place.team)[index];
    writer.open_object()
        .add("problem_id", contest.problems[index])
        .add("num_judged", cell.judged)
        .add("num_pending", cell.pending);
    is_scored ? writer.add("score", number(cell.score)) : writer.add("solved", cell.is_solved);
    if (is_scored ? cell.score > 0 : cell.is_solved) writer.add("time", contest::whole_minutes(cell.time));
    writer.close();
  }
  writer.close().close();
}

}  // namespace

const std::vector<Collection>& all_collections() {
  const auto results = [](const RequestContext& call) { return call.contest().results.size(); };
  const auto words = [](std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ' ');
    return Strings(parts.begin(), parts.end());
  };
  static const std::vector<Collection> all{
      {"judgement-types", one_part, judgement_types, words("id name penalty solved")},
      {"languages", one_part, language_objects,
       words("id name entry_point_required extensions compiler.command compiler.args runner.command "
             "runner.args")},
      {.type = "problems",
       .parts = one_part,
       .part = problem_objects,
       .properties = words("id label name ordinal rgb color time_limit test_data_count max_score"),
       .is_visible = [](const RequestContext& call, size_t) { return call.viewer.sees_problems(); },
       .ids = [](const RequestContext& call, size_t) { return call.contest().problems; }},
      {"groups", one_part, group_objects, words("id icpc_id name")},
      {"organizations", [](const RequestContext& call) { return call.contest().organizations.size(); },
       organization_objects, words("id icpc_id name formal_name")},
      {.type = "teams",
       .parts = [](const RequestContext& call) { return call.contest().teams.size(); },
       .part = team_objects,
       .properties = words("id icpc_id label name display_name organization_id group_ids hidden"),
       .part_of =
           [](const RequestContext& call, const std::string& id) {
             const contest::TeamEntry* team = call.contest().team(id);
             return team != nullptr ? team->index : SIZE_MAX;
           },
       .is_visible = [](const RequestContext& call,
                        size_t index) { return call.viewer.sees(call.contest().teams[index]); },
       .ids = [](const RequestContext& call,
                 size_t index) { return Strings{call.contest().teams[index].id}; }},
      {.type = "submissions",
       .parts = [](const RequestContext& call) { return call.contest().submissions.size(); },
       .part = submission_objects,
       .properties = words("id language_id problem_id team_id time contest_time entry_point files"),
       .part_of = [](const RequestContext& call,
                     const std::string& id) { return call.contest().submission_number(id) - 1; },
       .is_visible = [](const RequestContext& call,
                        size_t index) { return is_on_record(call, call.contest().submissions[index]); },
       .ids = [](const RequestContext& call,
                 size_t index) { return Strings{api_id_of(call.contest().submissions[index])}; },
       .owner_key = "team_id",
       .owner = [](const RequestContext& call,
                   size_t index) { return call.contest().submissions[index].team; }},
      {.type = "judgements",
       .parts = results,
       .part = judgement_objects,
       .properties = words("id submission_id judgement_type_id score start_time start_contest_time end_time "
                           "end_contest_time max_run_time"),
       .part_of = result_index,
       .is_visible = [](const RequestContext& call,
                        size_t index) { return visible_result(call, index) != nullptr; },
       .ids = [](const RequestContext&, size_t index) { return Strings{std::to_string(index + 1)}; },
       .owner_key = "submission_id",
       .owner = [](const RequestContext& call,
                   size_t index) { return api_id_of(submission_of(call, call.contest().results[index])); }},
      {.type = "runs",
       .parts = results,
       .part = run_objects,
       .properties = words("id judgement_id ordinal judgement_type_id time contest_time run_time"),
       .part_of = result_index,
       .owner_key = "judgement_id",
       .owner = [](const RequestContext&, size_t index) { return std::to_string(index + 1); }},
      {.type = "clarifications",
       .parts = [](const RequestContext& call) { return call.contest().clarifications.size(); },
       .part = clarification_objects,
       .properties = words("id from_team_id to_team_id reply_to_id problem_id text time contest_time"),
       .part_of = [](const RequestContext& call,
                     const std::string& id) { return call.contest().clarification_number(id) - 1; },
       .is_visible = [](const RequestContext& call,
                        size_t index) { return call.viewer.sees(call.contest().clarifications[index]); },
       .ids = [](const RequestContext& call,
                 size_t index) { return Strings{api_id_of(call.contest().clarifications[index])}; }},
      {"awards", one_part, award_objects, words("id citation team_ids")}};
  return all;
}

const Collection* find_collection(std::string_view type) {
  const auto found = std::ranges::find(all_collections(), type, &Collection::type);
  return found != all_collections().end() ? &*found : nullptr;
}

std::string run_id(const contest::PublishedResult& result, size_t ordinal) {
  return fmt::format("{}-{}", result.id, ordinal);
}

// Practice has no end, and the API no word for that.
Json contest_object(const RequestContext& call) {
  const contest::Settings& settings = call.contest().settings;
  Json object{{"id", settings.id},
              {"name", settings.name},
              {"formal_name", settings.formal_name.empty() ? settings.name : settings.formal_name},
              {"start_time", or_null(settings.duration ? settings.start : call.contest().milestones.opened)},
              {"countdown_pause_time", or_null(settings.paused_countdown && settings.duration
                                                   ? relative_text(*settings.paused_countdown)
                                                   : "")},
              {"duration", relative_text(settings.duration.value_or(std::chrono::days(36'500)))},
              {"scoreboard_freeze_duration",
               or_null(settings.freeze > contest::Milliseconds() ? relative_text(settings.freeze) : "")},
              {"scoreboard_type", settings.is_scored ? "score" : "pass-fail"}};
  if (!settings.is_scored) object["penalty_time"] = settings.penalty;
  // The strict schema lacks it, so it is not given as null.
  if (settings.thaw)
    object["scoreboard_thaw_time"] = or_null(call.contest().state.thawed.value_or(*settings.thaw));
  return object;
}

Json state_object(const contest::State& state) {
  return {{"started", or_null(state.started)},     {"frozen", or_null(state.frozen)},
          {"ended", or_null(state.ended)},         {"thawed", or_null(state.thawed)},
          {"finalized", or_null(state.finalized)}, {"end_of_updates", or_null(state.end_of_updates())}};
}

Json submission_object(const RequestContext& call, const contest::SubmissionEntry& submission) {
  Json object{
      {"id", api_id_of(submission)},      {"language_id", call.site.languages.api_id(submission.language)},
      {"problem_id", submission.problem}, {"team_id", submission.team},
      {"entry_point", nullptr},           {"files", Json::array()}};
  add_time(call, object, "", submission.time);
  if (!call.viewer.sees_details(submission)) return object;
  if (!lists({"c", "cpp"}, submission.language)) object["entry_point"] = or_null(submission.entry_point);
  object["files"].push_back({{"href", fmt::format("contests/{}/submissions/{}/files",
                                                  call.contest().settings.id, api_id_of(submission))},
                             {"filename", "files.zip"},
                             {"mime", "application/zip"}});
  return object;
}

std::string scoreboard_text(const RequestContext& call) {
  const contest::Contest& contest = call.contest();
  Json head{{"state", state_object(contest.state)}};
  add_time(call, head, "", contest.now);
  JsonWriter writer;
  writer.open_object().add_members(head).key("rows").open_array();
  const std::string group = call.request.parameter("group_id");
  std::vector<contest::Place> places = call.viewer.scoreboard().ranking().places;
  if (!group.empty()) {
    for (const contest::TeamEntry& team : contest.teams) {
      if (team.is_guest && !team.is_hidden)
        places.push_back(
            {team.index, 0, contest::total_of(contest.settings, call.viewer.scoreboard().cells(team.index))});
    }
    std::erase_if(
        places, [&](const contest::Place& place) { return !lists(contest.teams[place.team].groups, group); });
    contest::rank(contest.settings, places);
  }
  for (const contest::Place& place : places) add_row(writer, call, place);
  return writer.close().close().take();
}

}  // namespace judge::serve
