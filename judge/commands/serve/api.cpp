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
Response list_contests(const RequestContext& context) {
  Json contest = contest_object(context);
  if (!context.request.query.contains("strict") && !context.request.header("user-agent").starts_with("curl/"))
    contest["shortname"] = contest["id"];
  return json_response(Json::array({contest}));
}

Response access_object(const RequestContext& context) {
  Strings capabilities;
  if (context.viewer.account != nullptr && context.viewer.account->role == contest::Role::team)
    capabilities = {"team_submit", "team_clar"};
  if (context.viewer.is_at_least(contest::Role::admin))
    capabilities = {"contest_start", "contest_thaw", "admin_submit", "admin_clar"};
  Json endpoints = Json::array();
  const auto add = [&](const std::string& type, const Strings& properties) {
    endpoints.push_back({{"type", type}, {"properties", properties}});
  };
  add("contest", keys_of(contest_object(context).get_ref<const Json::object_t&>()));
  add("state", keys_of(state_object({}).get_ref<const Json::object_t&>()));
  for (const Collection& each : all_collections()) add(each.type, each.properties);
  if (context.viewer.sees_scoreboard()) add("scoreboard", {"time", "contest_time", "state", "rows"});
  add("event-feed", {"type", "id", "data", "token"});
  return json_response({{"capabilities", capabilities}, {"endpoints", endpoints}});
}

Response own_account_object(const RequestContext& context) {
  const contest::Account* account = context.viewer.account;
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

Response scoreboard_object(const RequestContext& context) {
  const contest::Viewer& viewer = context.viewer;
  const std::string group = context.request.parameter("group_id");
  if (!viewer.sees_scoreboard()) not_found();
  if (!group.empty() &&
      std::ranges::count(context.site.package.groups, group, &contest::Organization::id) == 0)
    throw UserError("there is no group " + quote(group));
  // The scoreboard's version does not follow the teams that are ranked only in their groups.
  if (!group.empty()) return {.type = "application/json", .body = scoreboard_text(context)};
  return {.type = "application/json",
          .body = context.site.cache.get(fmt::format("api {}", viewer.sees_hidden_tests()),
                                         viewer.scoreboard().version() + context.contest().public_changes,
                                         [&] { return scoreboard_text(context); })};
}

// By any property that refers to another object.
bool passes_filters(const http::Request& request, const Json& object) {
  return std::ranges::all_of(request.query, [&](const auto& filter) {
    const auto found = filter.first.ends_with("_id") ? object.find(filter.first) : object.end();
    return found == object.end() || (found->is_null() ? filter.second.empty() : *found == filter.second);
  });
}

// A piece at a time, as the runs alone can be a hundred megabytes.
Response list_collection(const RequestContext& context, const Collection& collection) {
  return {.type = "application/json",
          .stream = [context, &collection, count = collection.parts(context), index = size_t{0},
                     writer = JsonWriter().open_array(),
                     is_done = false]() mutable -> std::optional<std::string> {
            if (is_done) return std::nullopt;
            const std::string owner = context.request.parameter(collection.owner_key);
            for (const Stopwatch watch;
                 index < count && writer.size() < kib(32).bytes && watch.elapsed() < kMaxStreamSlice;
                 ++index) {
              if (collection.owner != nullptr && !owner.empty() && collection.owner(context, index) != owner)
                continue;
              for (const Json& object : collection.part(context, index)) {
                if (passes_filters(context.request, object)) writer.add(object);
              }
            }
            is_done = index == count;
            if (is_done) writer.close();
            // An empty piece would be taken to mean that the stream is idle.
            return writer.size() == 0 ? " " : writer.take();
          }};
}

Response get_contest(const RequestContext& context) {
  check_contest_id(context);
  return json_response(contest_object(context));
}

Response get_endpoint(const RequestContext& context) {
  check_contest_id(context);
  const std::string& type = context.path_parameters[1];
  if (type == "scoreboard") return scoreboard_object(context);
  if (type == "state") return json_response(state_object(context.contest().state));
  if (type == "access") return access_object(context);
  if (type == "account") return own_account_object(context);
  const Collection* collection = find_collection(type);
  if (collection == nullptr) not_found();
  return list_collection(context, *collection);
}

Response get_object(const RequestContext& context) {
  check_contest_id(context);
  const Collection* collection = find_collection(context.path_parameters[1]);
  if (collection == nullptr) not_found();
  const std::string& id = context.path_parameters[2];
  const size_t first = collection->part_of != nullptr ? collection->part_of(context, id) : 0;
  for (size_t index = first; index < collection->parts(context); ++index) {
    for (const Json& object : collection->part(context, index)) {
      if (object.at("id") == id) return json_response(object);
    }
    if (collection->part_of != nullptr) break;
  }
  not_found();
}

Response get_files(const RequestContext& context) {
  check_contest_id(context);
  const Submission program = stored_submission(
      context.site.store, context.site.evaluator.languages,
      submission_named(context,
                       std::to_string(context.contest().submission_number(context.path_parameters[1]))));
  BlobSet files;
  for (const SubmittedFile& file : program.files) files[file.name] = file.load();
  const auto scratch = context.site.evaluator.workspace.new_folder("zip", Workspace::Access::judge_only);
  return download("files.zip", zip_of(files, scratch->path()));
}

}  // namespace

void check_contest_id(const RequestContext& context) {
  if (context.path_parameters[0] != context.contest().settings.id) not_found();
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
