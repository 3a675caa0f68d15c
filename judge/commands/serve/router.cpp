#include "judge/commands/serve/router.h"

#include "judge/commands/serve/contest/passwords.h"
#include "judge/commands/serve/cross_origin.h"
#include "judge/commands/serve/password_checks.h"
#include "judge/commands/serve/sessions.h"
#include "judge/core/support/text.h"

namespace judge::serve {
namespace {

// Matches a path against a route's pattern. Returns the segments that each {} stands for, or nothing if the
// path does not match. A trailing slash is ignored.
std::optional<Strings> match_path(std::string_view pattern, std::string_view path) {
  if (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
  Strings parameters;
  for (size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
    if (!path.starts_with(pattern.substr(0, open))) return std::nullopt;
    const size_t end = std::min(path.find('/', open), path.size());
    if (parameters.emplace_back(path.substr(open, end - open)).empty()) return std::nullopt;
    path.remove_prefix(end);
    pattern.remove_prefix(open + 2);
  }
  return path == pattern ? std::optional(std::move(parameters)) : std::nullopt;
}

bool is_read_only(const http::Request& request) {
  return request.method == "GET" || request.method == "HEAD";
}

// Returns the first route that matches the request, and sets `parameters` from its path. Returns null if none
// does.
const Route* find_route(const http::Request& request, Strings& parameters) {
  const std::string_view method = is_read_only(request) ? "GET" : std::string_view(request.method);
  for (const Route& route : all_routes()) {
    if (route.method != method) continue;
    if (std::optional<Strings> found = match_path(route.path, request.path)) {
      parameters = std::move(*found);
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

// Throws HttpError unless the request has the Judge0 token. Only wrong tokens count towards the rate limit.
void require_judge0_token(const RequestContext& context) {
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

// Calls the route's handler if the viewer has the access that it requires. Otherwise redirects a browser to
// the sign-in page, or throws HttpError.
Response handle(const RequestContext& context, const Route& route) {
  using contest::Role;
  static const std::map<Access, Role> kMinRoles{{Access::signed_in, Role::team},
                                                {Access::analyst, Role::analyst},
                                                {Access::judge, Role::judge},
                                                {Access::admin, Role::admin}};
  if (route.access == Access::judge0_token) require_judge0_token(context);
  const auto min_role = kMinRoles.find(route.access);
  if (min_role == kMinRoles.end() || context.viewer.is_at_least(min_role->second))
    return route.handle(context);
  if (context.viewer.account != nullptr) throw HttpError(403, "your account may not do this");
  if (is_read_only(context.request) && !is_below(context.request.path, "/api"))
    return ask_to_sign_in(context);
  throw HttpError(401, "you are not signed in");
}

// Returns the context for a request, whose viewer is the account of its session cookie. The Contest API
// ignores the cookie for a change or for a cross-site request, and the Judge0 API always does. API clients
// send a password instead, which dispatch() checks.
RequestContext context_for(Site& site, const http::Request& request) {
  const contest::Viewer nobody(site.contest, nullptr);
  const RequestContext context{site, request, {}, nobody};
  const bool takes_cookie = !is_for_an_api(request) || (is_below(request.path, "/api") &&
                                                        is_read_only(request) && !is_cross_site(request));
  return takes_cookie ? with_session(context) : context;
}

// Finds the request's route, rejects forged cross-site requests and forms, checks any Basic credentials, and
// calls the handler.
Response dispatch(RequestContext& context) {
  const http::Request& request = context.request;
  if (request.method == "OPTIONS" && is_for_an_api(request)) return preflight_response();
  const Route* route = find_route(request, context.path_parameters);
  if (route == nullptr) {
    if (std::ranges::any_of(all_routes(), [&](const Route& candidate) {
          return match_path(candidate.path, request.path).has_value();
        }))
      throw HttpError(405, "this cannot be done with " + request.method);
    not_found();
  }
  // A cross-site change is rejected unless it cannot be forged: it needs the Judge0 token, which no other
  // site's page knows, or the browser has sent a preflight for it.
  if (!is_read_only(request) && route->access != Access::judge0_token && is_cross_site(request) &&
      !needs_preflight(request))
    throw HttpError(403, "this request comes from another site");
  if (!is_read_only(request) && !context.session.empty() && route->access != Access::anyone &&
      !contest::is_same_secret(request.field("csrf"), form_token(context)))
    throw HttpError(403, "this form is from another session; copy what you wrote, and load the page again");
  if (!request.basic_auth || !is_below(request.path, "/api")) return handle(context, *route);
  return check_password(
      context, request.basic_auth->first, request.basic_auth->second,
      [context, route](const contest::Account& account) {
        Response response = handle(
            {context.site, context.request, context.path_parameters, {context.contest(), &account}}, *route);
        return is_cross_site(context.request) ? response
                                              : with_device_cookie(context, account, std::move(response));
      });
}

// Returns whether the request has no session, no password and no Judge0 token.
bool lacks_credentials(const RequestContext& context) {
  return context.viewer.account == nullptr && !context.request.basic_auth && !has_judge0_token(context);
}

// The maximum size of a body whose sender's password has not been verified yet.
constexpr Size kMaxUnverifiedBodySize = mib(1);

// Returns how large the request's body may be. A client without credentials may send only enough to sign in.
Size max_body_size_for(const RequestContext& context) {
  Strings parameters;
  const Route* route = find_route(context.request, parameters);
  if (route == nullptr || route->access == Access::anyone || lacks_credentials(context)) return kib(8);
  if (context.viewer.account != nullptr || has_judge0_token(context) ||
      route->max_body_size <= kMaxUnverifiedBodySize)
    return route->max_body_size;
  const size_t length = parse_number_or_zero(context.request.header("content-length"));
  const bool fits_anyway = length > 0 && length <= kMaxUnverifiedBodySize.bytes;
  return !fits_anyway && has_known_password(context) ? route->max_body_size : kMaxUnverifiedBodySize;
}

// Returns the request's upload limit, and who is charged for its memory. Basic credentials name the sender
// only if they have been verified, which is the case whenever a large body is allowed.
http::UploadAllowance allowance_of(const RequestContext& context) {
  const Size max_size = max_body_size_for(context);
  if (context.viewer.account != nullptr) return {max_size, "account " + context.viewer.account->username};
  if (context.request.basic_auth && max_size > kMaxUnverifiedBodySize && !has_judge0_token(context))
    return {max_size, "account " + lower_case(trim(context.request.basic_auth->first))};
  return {max_size, context.address()};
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
    RequestContext context = context_for(site, request);
    return with_error_handling(context, [&] { return dispatch(context); });
  };
  const auto refuse = [&site](const http::Request& request, unsigned status, const std::string& cause) {
    const RequestContext context = context_for(site, request);
    return with_error_handling(context, [&]() -> Response {
      Strings parameters;
      const Route* route = find_route(request, parameters);
      // The body may be too large only because the sender is not signed in, and then that is the more useful
      // error.
      if (route != nullptr && route->access != Access::anyone && lacks_credentials(context) &&
          !is_read_only(request))
        return handle(context, *route);
      throw HttpError(status, cause);
    });
  };
  const auto tick = [&site] {
    site.contest.advance(contest::current_time());
    site.judging.try_again();
  };
  return {[&site](const http::Request& request) {
            return is_read_only(request) ? http::UploadAllowance{kib(8), request.address}
                                         : allowance_of(context_for(site, request));
          },
          answer, refuse, tick};
}

}  // namespace judge::serve
