// The routes of the Contest API that change something.

#include <fmt/core.h>

#include "judge/commands/serve/api.h"
#include "judge/commands/serve/api_objects.h"
#include "judge/commands/serve/clarifications.h"
#include "judge/commands/serve/contest/settings.h"
#include "judge/commands/serve/schedule.h"
#include "judge/commands/serve/submit.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::serve {
namespace {

std::string text_in(const Json& body, const char* name) {
  const auto found = body.find(name);
  if (found == body.end() || found->is_null()) return "";
  if (!found->is_string()) throw UserError(fmt::format("'{}' must be a string", name));
  return *found;
}

contest::Time time_from(const std::string& text) {
  const std::optional<contest::Time> time = contest::parse_time(text);
  if (!time) throw UserError(quote(text) + " is no time");
  return *time;
}

// When a submission or a clarification was made. Only an admin may say, and nothing is from the future.
contest::Time time_of_making(const RequestContext& call, const Json& body) {
  const std::string time = text_in(body, "time");
  if (!call.viewer.is_at_least(contest::Role::admin) && !(time + text_in(body, "contest_time")).empty())
    throw Refusal(403, "only an admin may give a 'time' or a 'contest_time'");
  if (time.empty() && (call.request.method == "PUT" || !text_in(body, "contest_time").empty()))
    throw UserError("'time' is missing");
  return std::min(time.empty() ? arrival_of(call) : time_from(time), call.contest().now);
}

// The id that a PUT gives its new object. A POST gives none.
std::optional<std::string> chosen_id(const RequestContext& call, const Json& body,
                                     size_t (contest::Contest::*number_of)(const std::string&) const) {
  const std::string id = text_in(body, "id");
  if (call.request.method != "PUT") {
    if (!id.empty()) throw UserError("the server chooses the 'id', unless an admin sends a PUT");
    return std::nullopt;
  }
  if (id.empty()) throw UserError("'id' is missing");
  if (id != call.parts[1]) throw Refusal(409, "the 'id' is not the one in the address");
  if ((call.contest().*number_of)(id) != 0) throw Refusal(409, "the id " + quote(id) + " is taken");
  return contest::api_id({.where = {"id"}, .scalar = id});
}

Response created(const RequestContext& call, const char* type, const Json& object) {
  Response response = json_response(object, call.request.form.empty() ? 201 : 200);
  response.headers.emplace_back("Location", fmt::format("/api/contests/{}/{}/{}", call.parts[0], type,
                                                        object.at("id").get<std::string>()));
  return response;
}

std::vector<http::Part> zip_in_json(const Json& body) {
  const Json zips = body.value("files", Json());
  const std::optional<std::string> zip =
      zips.is_array() && zips.size() == 1 ? from_base64(text_in(zips[0], "data")) : std::nullopt;
  if (!zip) throw UserError("'files' must hold one object, whose 'data' is a zip in base64");
  if (!lists({"", "application/zip"}, text_in(zips[0], "mime")))
    throw UserError("the 'mime' of 'files' must be application/zip");
  return {{"", "files.zip", *zip}};
}

// As JSON, or as DOMjudge's form.
Response add_submission(const RequestContext& call) {
  check_contest_id(call);
  const contest::Contest& contest = call.contest();
  if (call.viewer.account->role != contest::Role::team && !call.viewer.is_at_least(contest::Role::judge))
    throw Refusal(403, "your account may not submit");
  if (!call.viewer.sees_problems()) throw Refusal(403, "the contest has not started");
  Json body = call.request.form.empty() ? json_body(call.request) : Json::object();
  std::vector<http::Part> files;
  for (const http::Part& part : call.request.form) {
    if (!part.file_name.empty()) files.push_back(part);
    if (part.file_name.empty())
      body[lists({"problem", "language"}, part.name) ? part.name + "_id" : part.name] = part.bytes;
  }
  if (files.empty()) files = zip_in_json(body);
  contest::Submitted submission{
      .team = text_in(body, "team_id"),
      .time = time_of_making(call, body),
      .entry_point = contest::plain_name({.where = {"entry_point"}, .scalar = text_in(body, "entry_point")}),
      .api_id = chosen_id(call, body, &contest::Contest::submission_number)};
  if (!call.viewer.is_at_least(contest::Role::admin) && !submission.team.empty() &&
      submission.team != call.viewer.account->team)
    throw Refusal(403, "only an admin may give another's 'team_id'");
  if (contest.state.finalized && contest.since_start(submission.time) < *contest.settings.duration)
    throw Refusal(409, "the results are final");
  if (!submission.team.empty() && contest.team(submission.team) == nullptr)
    throw UserError("there is no team " + quote(submission.team));
  const size_t problem = contest.problem_index(text_in(body, "problem_id"));
  if (problem == SIZE_MAX) throw UserError("there is no problem " + quote(text_in(body, "problem_id")));
  const Submission program =
      receive_program(call, problem, text_in(body, "language_id"), files, submission.entry_point);
  if (submission.team.empty()) submission.team = own_team(call).id;
  return created(call, "submissions",
                 submission_object(call, submit(call, std::move(submission), problem, program)));
}

Response add_clarification(const RequestContext& call) {
  check_contest_id(call);
  const Json body = json_body(call.request);
  contest::Clarification clarification{
      .from = text_in(body, "from_team_id"),
      .to = text_in(body, "to_team_id"),
      .reply_to = call.contest().clarification_number(text_in(body, "reply_to_id")),
      .problem = text_in(body, "problem_id"),
      .text = text_in(body, "text"),
      .time = time_of_making(call, body),
      .api_id = chosen_id(call, body, &contest::Contest::clarification_number)};
  if (!call.viewer.is_at_least(contest::Role::admin) && !clarification.from.empty() &&
      clarification.from != call.viewer.account->team)
    throw Refusal(403, "only an admin may give another's 'from_team_id'");
  if (!text_in(body, "reply_to_id").empty() && clarification.reply_to == 0)
    throw UserError("there is no such clarification to reply to");
  const size_t id = clarify(call, std::move(clarification)).id;
  return created(call, "clarifications", find_collection("clarifications")->part(call, id - 1).at(0));
}

Response change_thaw_time(const RequestContext& call, contest::Time time) {
  const contest::Contest& contest = call.contest();
  contest::Settings settings = contest.settings;
  if (!settings.start || settings.freeze == contest::Milliseconds() || contest.state.thawed)
    throw Refusal(403, "only a contest that has a start and a freeze can be thawed, and only once");
  if (contest.since_start(std::max(time, contest.now)) < *settings.duration)
    throw Refusal(403, "a contest cannot be thawed before its end");
  if (time > contest.now) {
    settings.thaw = time;
    change_schedule(call.site, settings);
    return {.status = 204};
  }
  thaw(call.site);
  Json object = contest_object(call);
  object["scoreboard_thaw_time"] = contest::absolute_text(*contest.state.thawed);
  return json_response(object);
}

Response change_start_time(const RequestContext& call, const Json& body) {
  constexpr std::chrono::seconds kMinNotice(30);
  const contest::Contest& contest = call.contest();
  contest::Settings settings = contest.settings;
  const std::string start = text_in(body, "start_time");
  const std::string pause = text_in(body, "countdown_pause_time");
  if (!start.empty() && !pause.empty())
    throw UserError("with a 'countdown_pause_time', the 'start_time' must be null");
  settings.start = start.empty() ? std::nullopt : std::optional(time_from(start));
  settings.paused_countdown.reset();
  if (!pause.empty())
    settings.paused_countdown = contest::length_in({.where = {"countdown_pause_time"}, .scalar = pause});
  const auto is_near = [&](const std::optional<contest::Time>& time) {
    return time && *time < contest.now + kMinNotice;
  };
  if (contest.state.started || is_near(contest.settings.start) || is_near(settings.start))
    throw Refusal(403, "a start can be moved only while both times are 30 s ahead");
  change_schedule(call.site, settings);
  return json_response(contest_object(call));
}

Response patch_contest(const RequestContext& call) {
  check_contest_id(call);
  const Json body = json_body(call.request);
  if (body.contains("id") && body.at("id") != call.parts[0])
    throw Refusal(409, "the 'id' is not the one in the address");
  const bool thaws = body.contains("scoreboard_thaw_time");
  const Strings allowed =
      thaws ? Strings{"id", "scoreboard_thaw_time"} : Strings{"id", "start_time", "countdown_pause_time"};
  for (const std::string& key : keys_of(body.get_ref<const Json::object_t&>())) {
    // DOMjudge's clients send `force`.
    if (!lists(allowed, key) && key != "force")
      throw UserError(fmt::format("{} cannot be changed by this request, which takes {}", quote(key),
                                  join(allowed, ", ")));
  }
  if (thaws) return change_thaw_time(call, time_from(text_in(body, "scoreboard_thaw_time")));
  if (!body.contains("start_time")) throw UserError("'start_time' or 'scoreboard_thaw_time' is missing");
  return change_start_time(call, body);
}

}  // namespace

Routes api_change_routes() {
  return {{"PATCH", "/api/contests/{}", Access::admin, patch_contest},
          {"POST", "/api/contests/{}/submissions", Access::signed_in, add_submission, kMaxSubmissionBodySize},
          {"PUT", "/api/contests/{}/submissions/{}", Access::admin, add_submission, kMaxSubmissionBodySize},
          {"POST", "/api/contests/{}/clarifications", Access::signed_in, add_clarification},
          {"PUT", "/api/contests/{}/clarifications/{}", Access::admin, add_clarification}};
}

}  // namespace judge::serve
