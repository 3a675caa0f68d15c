// The routes of the ICPC Contest API that only read, with what DOMjudge's client needs besides.

#include "judge/commands/serve/api.h"

#include <fmt/core.h>

#include "judge/commands/serve/api_objects.h"
#include "judge/commands/serve/contest/settings.h"
#include "judge/commands/serve/stored_submission.h"
#include "judge/core/support/archive.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::serve {
namespace {

Response api_information(const RequestContext&) {
  return json_response({{"version", "2023-06"},
                        {"version_url", "https://ccs-specs.icpc.io/2023-06/contest_api"},
                        {"provider", {{"name", "judge"}, {"version", JUDGE_VERSION}}}});
}

// DOMjudge's client needs `shortname`, and the schemas forbid it. Their checker comes as curl, or says
// `strict`.
Response list_contests(const RequestContext& call) {
  Json contest = contest_object(call);
  if (!call.request.query.contains("strict") && !call.request.header("user-agent").starts_with("curl/"))
    contest["shortname"] = contest["id"];
  return json_response(Json::array({contest}));
}

Response access_object(const RequestContext& call) {
  Strings capabilities;
  if (call.viewer.account != nullptr && call.viewer.account->role == contest::Role::team)
    capabilities = {"team_submit", "team_clar"};
  if (call.viewer.is_at_least(contest::Role::admin))
    capabilities = {"contest_start", "contest_thaw", "admin_submit", "admin_clar"};
  Json endpoints = Json::array();
  const auto add = [&](const std::string& type, const Strings& properties) {
    endpoints.push_back({{"type", type}, {"properties", properties}});
  };
  add("contest", keys_of(contest_object(call).get_ref<const Json::object_t&>()));
  add("state", keys_of(state_object({}).get_ref<const Json::object_t&>()));
  for (const Collection& each : all_collections()) add(each.type, each.properties);
  if (call.viewer.sees_scoreboard()) add("scoreboard", {"time", "contest_time", "state", "rows"});
  add("event-feed", {"type", "id", "data", "token"});
  return json_response({{"capabilities", capabilities}, {"endpoints", endpoints}});
}

Response own_account_object(const RequestContext& call) {
  const contest::Account* account = call.viewer.account;
  if (account == nullptr) not_found();
  const bool is_team = account->role == contest::Role::team;
  return json_response(
      {{"id", contest::is_api_id(account->username) ? account->username
                                                    : hash_of({account->username}).substr(0, 16)},
       {"username", account->username},
       {"name", account->name.empty() ? account->username : account->name},
       {"type", contest::kRoles.at(static_cast<size_t>(account->role))},
       {"team_id", is_team ? Json(account->team) : Json()}});
}

Response scoreboard_object(const RequestContext& call) {
  const contest::Viewer& viewer = call.viewer;
  const std::string group = call.request.parameter("group_id");
  if (!viewer.sees_scoreboard()) not_found();
  if (!group.empty() && std::ranges::count(call.site.package.groups, group, &contest::Organization::id) == 0)
    throw UserError("there is no group " + quote(group));
  // The scoreboard's version does not follow the teams that are ranked only in their groups.
  if (!group.empty()) return {.type = "application/json", .body = scoreboard_text(call)};
  return {.type = "application/json",
          .body = call.site.cache.get(fmt::format("api {}", viewer.sees_hidden_tests()),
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
Response list_collection(const RequestContext& call, const Collection& collection) {
  return {.type = "application/json",
          .stream = [call, &collection, count = collection.parts(call), index = size_t{0},
                     writer = JsonWriter().open_array(),
                     is_done = false]() mutable -> std::optional<std::string> {
            if (is_done) return std::nullopt;
            const std::string owner = call.request.parameter(collection.owner_key);
            for (const Stopwatch watch;
                 index < count && writer.size() < kib(32).bytes && watch.elapsed() < kMaxTurn; ++index) {
              if (collection.owner != nullptr && !owner.empty() && collection.owner(call, index) != owner)
                continue;
              for (const Json& object : collection.part(call, index)) {
                if (passes_filters(call.request, object)) writer.add(object);
              }
            }
            is_done = index == count;
            if (is_done) writer.close();
            // An empty piece would be taken to mean that the stream is idle.
            return writer.size() == 0 ? " " : writer.take();
          }};
}

Response get_contest(const RequestContext& call) {
  check_contest_id(call);
  return json_response(contest_object(call));
}

Response get_endpoint(const RequestContext& call) {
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

Response get_object(const RequestContext& call) {
  check_contest_id(call);
  const Collection* collection = find_collection(call.parts[1]);
  if (collection == nullptr) not_found();
  const std::string& id = call.parts[2];
  const size_t first = collection->part_of != nullptr ? collection->part_of(call, id) : 0;
  for (size_t index = first; index < collection->parts(call); ++index) {
    for (const Json& object : collection->part(call, index)) {
      if (object.at("id") == id) return json_response(object);
    }
    if (collection->part_of != nullptr) break;
  }
  not_found();
}

Response get_files(const RequestContext& call) {
  check_contest_id(call);
  const Submission program = stored_submission(
      call.site.store, call.site.evaluator.languages,
      submission_named(call, std::to_string(call.contest().submission_number(call.parts[1]))));
  BlobSet files;
  for (const SubmittedFile& file : program.files) files[file.name] = file.load();
  const auto scratch = call.site.evaluator.workspace.new_folder("zip", Workspace::Access::judge_only);
  return download("files.zip", zip_of(files, scratch->path()));
}

}  // namespace

void check_contest_id(const RequestContext& call) {
  if (call.parts[0] != call.contest().settings.id) not_found();
}

Routes api_routes() {
  return {{"GET", "/api", Access::anyone, api_information},
          {"GET", "/api/contests", Access::anyone, list_contests},
          {"GET", "/api/contests/{}", Access::anyone, get_contest},

          {"GET", "/api/contests/{}/{}", Access::anyone, get_endpoint},
          {"GET", "/api/contests/{}/{}/{}", Access::anyone, get_object},
          {"GET", "/api/contests/{}/submissions/{}/files", Access::signed_in, get_files}};
}

}  // namespace judge::serve
