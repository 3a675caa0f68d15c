#include "judge/commands/serve/router.h"

#include "judge/commands/serve/contest/passwords.h"
#include "judge/commands/serve/cross_origin.h"
#include "judge/commands/serve/password_checks.h"
#include "judge/commands/serve/sessions.h"
#include "judge/core/support/text.h"

namespace judge::serve {
namespace {

// What {} stands for, if it fits. A final slash does not matter.
std::optional<Strings> match_path(std::string_view pattern, std::string_view path) {
  if (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
  Strings parts;
  for (size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
    if (!path.starts_with(pattern.substr(0, open))) return std::nullopt;
    const size_t end = std::min(path.find('/', open), path.size());
    if (parts.emplace_back(path.substr(open, end - open)).empty()) return std::nullopt;
    path.remove_prefix(end);
    pattern.remove_prefix(open + 2);
  }
  return path == pattern ? std::optional(std::move(parts)) : std::nullopt;
}

bool only_reads(const http::Request& request) { return request.method == "GET" || request.method == "HEAD"; }

// Null if there is none.
const Route* find_route(const http::Request& request, Strings& parts) {
  const std::string_view method = only_reads(request) ? "GET" : std::string_view(request.method);
  for (const Route& route : all_routes()) {
    if (std::optional<Strings> found =
            route.method == method ? match_path(route.path, request.path) : std::nullopt) {
      parts = std::move(*found);
      return &route;
    }
  }
  return nullptr;
}

std::string judge0_token_in(const http::Request& request) {
  return request.header("x-auth-token") + request.parameter("X-Auth-Token");
}

bool has_judge0_token(const RequestContext& context) {
  const std::string& token = context.site.options.judge0_token;
  return !token.empty() && contest::is_same_secret(judge0_token_in(context.request), token);
}

void admit_to_judge0(const RequestContext& context) {
  constexpr size_t kMaxWrong = 60;
  if (context.site.options.judge0_token.empty())
    throw HttpError(404, "these routes are off until the server is started with JUDGE0_TOKEN set");
  if (judge0_token_in(context.request).empty()) throw HttpError(401, "the header X-Auth-Token is missing");
  const std::string key = "tokens: " + context.address();
  if (!context.site.usage.rates.try_acquire(key, kMaxWrong))
    throw HttpError(429, "there have been too many wrong tokens; wait a minute");
  if (!has_judge0_token(context)) throw HttpError(401, "the token is wrong");
  context.site.usage.rates.release(key);
}

Response handle(const RequestContext& context, const Route& route) {
  using contest::Role;
  static const std::map<Access, Role> kMinRoles{{Access::signed_in, Role::team},
                                                {Access::analyst, Role::analyst},
                                                {Access::judge, Role::judge},
                                                {Access::admin, Role::admin}};
  if (route.access == Access::judge0_token) admit_to_judge0(context);
  const auto least = kMinRoles.find(route.access);
  if (least == kMinRoles.end() || context.viewer.is_at_least(least->second)) return route.handle(context);
  if (context.viewer.account != nullptr) throw HttpError(403, "your account may not do this");
  if (only_reads(context.request) && !is_below(context.request.path, "/api")) return ask_to_sign_in(context);
  throw HttpError(401, "you are not signed in");
}

// With whoever its cookie names. Programs send a password instead. The API takes no cookie for a change, or
// from another site.
RequestContext call_of(Site& site, const http::Request& request) {
  const contest::Viewer nobody(site.contest, nullptr);
  const RequestContext context{site, request, {}, nobody};
  const bool takes_cookie = !is_for_an_api(request) || (is_below(request.path, "/api") &&
                                                        only_reads(request) && !is_cross_site(request));
  return takes_cookie ? with_session(context) : context;
}

Response route_call(RequestContext& context) {
  const http::Request& request = context.request;
  if (request.method == "OPTIONS" && is_for_an_api(request)) return preflight_response();
  const Route* route = find_route(request, context.path_parameters);
  if (route == nullptr) {
    if (std::ranges::any_of(
            all_routes(), [&](const Route& each) { return match_path(each.path, request.path).has_value(); }))
      throw HttpError(405, "this cannot be done with " + request.method);
    not_found();
  }
  // No page can know that token.
  if (!only_reads(request) && route->access != Access::judge0_token && is_cross_site(request) &&
      !needs_preflight(request))
    throw HttpError(403, "this request comes from another site");
  if (!only_reads(request) && !context.session.empty() && route->access != Access::anyone &&
      !contest::is_same_secret(request.field("csrf"), form_token(context)))
    throw HttpError(403, "this form is from another session; copy what you wrote, and load the page again");
  if (!request.basic || !is_below(request.path, "/api")) return handle(context, *route);
  return check_password(
      context, request.basic->first, request.basic->second,
      [context, route](const contest::Account& account) {
        Response response = handle(
            {context.site, context.request, context.path_parameters, {context.contest(), &account}}, *route);
        return is_cross_site(context.request) ? response
                                              : with_device_cookie(context, account, std::move(response));
      });
}

// Strangers may send only what it takes to sign in.
bool is_from_a_stranger(const RequestContext& context) {
  return context.viewer.account == nullptr && !context.request.basic && !has_judge0_token(context);
}

constexpr Size kMaxUnchecked = mib(1);  // of a body with a password that is not checked yet

Size largest_body(const RequestContext& context) {
  Strings parts;
  const Route* route = find_route(context.request, parts);
  if (route == nullptr || route->access == Access::anyone || is_from_a_stranger(context)) return kib(8);
  if (context.viewer.account != nullptr || has_judge0_token(context) || route->max_body_size <= kMaxUnchecked)
    return route->max_body_size;
  const size_t length = number_in(context.request.header("content-length"));
  const bool fits_anyway = length > 0 && length <= kMaxUnchecked.bytes;
  return !fits_anyway && has_known_password(context) ? route->max_body_size : kMaxUnchecked;
}

// A password is not trusted to name the sender unless it has been checked, which a large body requires.
http::UploadAllowance allowance_of(const RequestContext& context) {
  const Size largest = largest_body(context);
  if (context.viewer.account != nullptr) return {largest, "account " + context.viewer.account->username};
  if (context.request.basic && largest > kMaxUnchecked && !has_judge0_token(context))
    return {largest, "account " + lower_case(trim(context.request.basic->first))};
  return {largest, context.address()};
}

}  // namespace

bool is_below(std::string_view path, std::string_view top) {
  return path.starts_with(top) && (path.size() == top.size() || path[top.size()] == '/');
}

const Routes& all_routes() {
  static const Routes all = [] {
    Routes routes;
    for (const auto list :
         {scoreboard_routes, live_routes, asset_routes, sign_in_routes, problem_routes, submission_routes,
          custom_run_routes, clarification_routes, jury_routes, schedule_routes, account_routes,
          rejudge_routes, export_routes, feed_routes, api_routes, api_change_routes, judge0_routes})
      std::ranges::move(list(), std::back_inserter(routes));
    return routes;
  }();
  return all;
}

http::Handlers handlers_for(Site& site) {
  const auto answer = [&site](const http::Request& request) {
    site.contest.advance(contest::current_time());
    RequestContext context = call_of(site, request);
    return with_error_handling(context, [&] { return route_call(context); });
  };
  const auto refuse = [&site](const http::Request& request, unsigned status, const std::string& cause) {
    const RequestContext context = call_of(site, request);
    return with_error_handling(context, [&]() -> Response {
      Strings parts;
      const Route* route = find_route(request, parts);
      // It may be too large only for a stranger, who is better told that.
      if (route != nullptr && route->access != Access::anyone && is_from_a_stranger(context) &&
          !only_reads(request))
        return handle(context, *route);
      throw HttpError(status, cause);
    });
  };
  const auto tick = [&site] {
    site.contest.advance(contest::current_time());
    site.judging.try_again();
  };
  return {[&site](const http::Request& request) {
            return only_reads(request) ? http::UploadAllowance{kib(8), request.address}
                                       : allowance_of(call_of(site, request));
          },
          answer, refuse, tick};
}

}  // namespace judge::serve
