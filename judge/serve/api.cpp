// The routes of the ICPC Contest API, with what DOMjudge's client needs besides.

#include "judge/serve/api.h"

#include <fmt/core.h>

#include "judge/contest/settings.h"
#include "judge/serve/api_objects.h"
#include "judge/serve/clarifications.h"
#include "judge/serve/schedule.h"
#include "judge/serve/submit.h"
#include "judge/support/archive.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::serve {
namespace {

Response api_information(const Call&) {
  return json_response({{"version", "2023-06"},
                        {"version_url", "https://ccs-specs.icpc.io/2023-06/contest_api"},
                        {"provider", {{"name", "judge"}, {"version", JUDGE_VERSION}}}});
}

// DOMjudge's client needs `shortname`, and the schemas forbid it. Their checker comes as curl, or says
// `strict`.
Response list_contests(const Call& call) {
  Json contest = contest_object(call);
  if (!call.request.query.contains("strict") && !call.request.header("user-agent").starts_with("curl/"))
    contest["shortname"] = contest["id"];
  return json_response(Json::array({contest}));
}

Response access_object(const Call& call) {
  Words capabilities;
  if (call.viewer.account != nullptr && call.viewer.account->role == contest::Role::team)
    capabilities = {"team_submit", "team_clar"};
  if (call.viewer.is_at_least(contest::Role::admin))
    capabilities = {"contest_start", "contest_thaw", "admin_submit", "admin_clar"};
  Json endpoints = Json::array();
  const auto add = [&](const std::string& type, const Words& properties) {
    endpoints.push_back({{"type", type}, {"properties", properties}});
  };
  add("contest", keys_of(contest_object(call).get<Json::object_t>()));
  add("state", keys_of(state_object({}).get<Json::object_t>()));
  for (const Collection& each : all_collections()) add(each.type, each.properties);
  if (call.viewer.sees_scoreboard()) add("scoreboard", {"time", "contest_time", "state", "rows"});
  add("event-feed", {"type", "id", "data", "token"});
  return json_response({{"capabilities", capabilities}, {"endpoints", endpoints}});
}

Response own_account_object(const Call& call) {
  const contest::Account* account = call.viewer.account;
  if (account == nullptr) not_found();
  const bool is_team = account->role == contest::Role::team;
  return json_response(
      {{"id", contest::is_api_id(account->username) ? account->username
                                                    : hash_of({account->username}).substr(0, 16)},
       {"username", account->username},
       {"type", contest::kRoles.at(static_cast<size_t>(account->role))},
       {"team_id", is_team ? Json(account->team) : Json()}});
}

Response scoreboard_object(const Call& call) {
  const contest::Viewer& viewer = call.viewer;
  const std::string group = call.request.parameter("group_id");
  if (!viewer.sees_scoreboard()) not_found();
  if (!group.empty() && std::ranges::count(call.site.package.groups, group, &contest::Organization::id) == 0)
    throw UserError("there is no group " + quote(group));
  return {.type = "application/json",
          .body = call.site.cached(fmt::format("api {} {}", viewer.sees_hidden_tests(), group),
                                   viewer.scoreboard().version() + call.contest().public_changes,
                                   [&] { return scoreboard_text(call); })};
}

// By any property that refers to another object.
bool passes_filters(const http::Request& request, const Json& object) {
  return std::ranges::all_of(request.query, [&](const auto& filter) {
    const auto found = filter.first.ends_with("_id") ? object.find(filter.first) : object.end();
    return found == object.end() || (found->is_null() ? filter.second.empty() : *found == filter.second);
  });
}

// A piece at a time, as the runs alone can be a hundred megabytes.
Response list_collection(const Call& call, const Collection& collection) {
  return {.type = "application/json",
          .stream = [call, &collection, count = collection.parts(call), index = size_t{0}, separator = '[',
                     is_done = false]() mutable -> std::optional<std::string> {
            if (is_done) return std::nullopt;
            const std::string owner = call.request.parameter(collection.owner_key);
            std::string piece;
            for (const Stopwatch watch;
                 index < count && piece.size() < kib(32).bytes && watch.elapsed() < kLongestTurn; ++index) {
              if (collection.owner != nullptr && !owner.empty() && collection.owner(call, index) != owner)
                continue;
              for (const Json& object : collection.part(call, index)) {
                if (passes_filters(call.request, object))
                  piece += std::exchange(separator, ',') + json_text(object);
              }
            }
            is_done = index == count;
            if (is_done) piece += separator == '[' ? "[]" : "]";
            return piece.empty() ? " " : piece;
          }};
}

Response get_contest(const Call& call) {
  check_contest_id(call);
  return json_response(contest_object(call));
}

Response get_endpoint(const Call& call) {
  check_contest_id(call);
  const std::string& type = call.parts[1];
  if (type == "scoreboard") return scoreboard_object(call);
  if (type == "state") return json_response(state_object(call.contest().state));
  if (type == "access") return access_object(call);
  if (type == "account") return own_account_object(call);
  const Collection* collection = find_collection(type);
  if (collection == nullptr) not_found();
  return list_collection(call, *collection);
}

Response get_object(const Call& call) {
  check_contest_id(call);
  const Collection* collection = find_collection(call.parts[1]);
  if (collection == nullptr) not_found();
  const std::string& id = call.parts[2];
  const contest::TeamEntry* team = collection->type == "teams" ? call.contest().team(id) : nullptr;
  const size_t first = collection->is_numbered ? number_in(id.substr(0, id.find('-'))) - 1
                       : team != nullptr       ? team->index
                                               : 0;
  for (size_t index = first; index < collection->parts(call); ++index) {
    for (const Json& object : collection->part(call, index)) {
      if (object.at("id") == id) return json_response(object);
    }
    if (collection->is_numbered || collection->type == "teams") break;
  }
  not_found();
}

Response get_files(const Call& call) {
  check_contest_id(call);
  const SubmittedProgram program =
      stored_program(call.site.store, call.site.evaluator.languages, submission_named(call, call.parts[1]));
  const auto scratch = call.site.evaluator.workspace.new_folder("zip", Workspace::Access::judge_only);
  return download("files.zip", zip_of({program.files.begin(), program.files.end()}, scratch->path()));
}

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

Response created(const Call& call, const char* type, const Json& object) {
  Response response = json_response(object, call.request.form.empty() ? 201 : 200);
  response.headers.emplace_back("Location", fmt::format("/api/contests/{}/{}/{}", call.parts[0], type,
                                                        object.at("id").get<std::string>()));
  return response;
}

// As JSON, or as DOMjudge's form.
Response post_submission(const Call& call) {
  check_contest_id(call);
  const bool is_admin = call.viewer.is_at_least(contest::Role::admin);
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
  if (const Json zips = body.value("files", Json()); files.empty()) {
    const std::optional<std::string> zip =
        zips.is_array() && zips.size() == 1 ? from_base64(text_in(zips[0], "data")) : std::nullopt;
    if (!zip) throw UserError("'files' must hold one object, whose 'data' is a zip in base64");
    files.push_back({"", "files.zip", *zip});
  }
  contest::Submission submission{
      .team = text_in(body, "team_id"),
      .time = arrival_of(call),
      .entry_point = contest::plain_name({.where = {"entry_point"}, .scalar = text_in(body, "entry_point")})};
  if (!text_in(body, "id").empty()) throw UserError("the server gives a submission its 'id'");
  if (!is_admin && (!text_in(body, "time").empty() ||
                    (!submission.team.empty() && submission.team != call.viewer.account->team)))
    throw Refusal(403, "only an admin may give a 'time', or another's 'team_id'");
  if (!text_in(body, "time").empty()) submission.time = time_from(text_in(body, "time"));
  if (submission.time > call.contest().now) submission.time = call.contest().now;
  if (call.contest().state.finalized &&
      call.contest().since_start(submission.time) < *call.contest().settings.duration)
    throw Refusal(409, "the results are final");
  if (!submission.team.empty() && call.contest().team(submission.team) == nullptr)
    throw UserError("there is no team " + quote(submission.team));
  const size_t problem = call.contest().problem_index(text_in(body, "problem_id"));
  if (problem == SIZE_MAX) throw UserError("there is no problem " + quote(text_in(body, "problem_id")));
  const SubmittedProgram program =
      receive_program(call, problem, text_in(body, "language_id"), files, submission.entry_point);
  if (submission.team.empty()) submission.team = own_team(call).id;
  return created(call, "submissions",
                 submission_object(call, submit(call, std::move(submission), problem, program)));
}

Response post_clarification(const Call& call) {
  check_contest_id(call);
  const Json body = json_body(call.request);
  if (const std::string from = text_in(body, "from_team_id");
      !text_in(body, "id").empty() || !text_in(body, "time").empty() ||
      (!from.empty() && from != call.viewer.account->team))
    throw Refusal(403, "the server gives a clarification its 'id', its 'time' and its sender");
  const std::string reply_to = text_in(body, "reply_to_id");
  if (!reply_to.empty() && number_in(reply_to) == 0)
    throw UserError("there is no such clarification to reply to");
  const size_t id = clarify(call, {.to = text_in(body, "to_team_id"),
                                   .reply_to = number_in(reply_to),
                                   .problem = text_in(body, "problem_id"),
                                   .text = text_in(body, "text")})
                        .id;
  return created(call, "clarifications", find_collection("clarifications")->part(call, id - 1).at(0));
}

Response patch_contest(const Call& call) {
  constexpr std::chrono::seconds kLeastNotice(30);
  check_contest_id(call);
  const contest::Contest& contest = call.contest();
  const Json body = json_body(call.request);
  if (body.contains("scoreboard_thaw_time")) {
    if (time_from(text_in(body, "scoreboard_thaw_time")) > contest.now + kLeastNotice)
      throw UserError("a thaw cannot be scheduled; ask for it when it is due");
    if (!contest.state.ended || !contest.state.is_frozen())
      throw Refusal(403, "only a frozen contest that has ended can be thawed");
    thaw(call.site);
    return json_response(contest_object(call));
  }
  if (!body.contains("start_time"))
    throw UserError("only 'start_time' and 'scoreboard_thaw_time' can be changed");
  contest::Settings settings = contest.settings;
  const std::string text = text_in(body, "start_time");
  settings.start = text.empty() ? std::nullopt : std::optional(time_from(text));
  const auto is_near = [&](const std::optional<contest::Time>& start) {
    return start && *start < contest.now + kLeastNotice;
  };
  if (contest.state.started || is_near(contest.settings.start) || is_near(settings.start))
    throw Refusal(403, "a start can be moved only while both times are 30 s ahead");
  change_schedule(call.site, settings);
  return json_response(contest_object(call));
}

}  // namespace

void check_contest_id(const Call& call) {
  if (call.parts[0] != call.contest().settings.id) not_found();
}

Routes api_routes() {
  return {
      {"GET", "/api", Access::anyone, api_information},
      {"GET", "/api/contests", Access::anyone, list_contests},
      {"GET", "/api/contests/{}", Access::anyone, get_contest},
      {"PATCH", "/api/contests/{}", Access::admin, patch_contest},
      {"GET", "/api/contests/{}/{}", Access::anyone, get_endpoint},
      {"GET", "/api/contests/{}/{}/{}", Access::anyone, get_object},
      {"GET", "/api/contests/{}/submissions/{}/files", Access::signed_in, get_files},
      {"POST", "/api/contests/{}/submissions", Access::signed_in, post_submission, kLargestSubmissionBody},
      {"POST", "/api/contests/{}/clarifications", Access::signed_in, post_clarification}};
}

}  // namespace judge::serve
