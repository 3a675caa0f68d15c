#include "judge/commands/serve/sessions.h"

#include <fmt/core.h>

#include "judge/commands/serve/contest/passwords.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"

namespace judge::serve {
namespace {

constexpr std::chrono::seconds kSessionLife = std::chrono::days(14);
constexpr std::chrono::seconds kDeviceLife = std::chrono::days(365);

// Returns the name of the session cookie. Over HTTPS it has the prefix __Host-, so that no other host can set
// it.
std::string cookie_name(const RequestContext& context) {
  return (context.is_secure() ? "__Host-" : "") + context.site.sign_in.cookie_name;
}

// Adds the session cookie to a response. The cookie outlives its session, so that the device is still
// recognised.
Response with_cookie(const RequestContext& context, Response response, const std::string& token) {
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", cookie_name(context),
                                token, kDeviceLife.count(), context.is_secure() ? "; Secure" : ""));
  return response;
}

// Returns a cookie value whose first half is random. The second half is a signature that ties the first half
// to this account and its current password.
std::string signed_cookie(const RequestContext& context, const contest::Account& account,
                          const std::string& random = contest::new_token().substr(0, kHashLength / 2)) {
  const std::string& key = context.contest().milestones.cookie_key.value();
  return random +
         hash_of({key, random, lower_case(account.username), account.password}).substr(0, kHashLength / 2);
}

// Returns the key of an account's API token. The token is stored like a session, but no cookie hashes to this
// key.
std::string api_token_key(const contest::Account& account) {
  return hash_of({"api token", lower_case(account.username)});
}

// Returns whether the session under `key` has not expired, and was made with this token and the account's
// current password.
bool is_sealed_with(const RequestContext& context, const std::string& key, const std::string& token,
                    const contest::Account& account) {
  const auto session = context.contest().sessions.find(key);
  return session != context.contest().sessions.end() && session->second.expires > context.contest().now &&
         contest::is_same_secret(session->second.seal, hash_of({token, account.password}));
}

// Records a session. If it cannot be stored, as on a full disk, it still works until the server stops.
void record_session(const RequestContext& context, const contest::Session& session) {
  try {
    context.site.events.record(session);
  } catch (const JudgeError& error) {
    context.site.evaluator.notify(error.what());
    context.site.contest.apply(session);
  }
}

}  // namespace

RequestContext with_session(const RequestContext& context) {
  const std::string token = context.request.cookie(cookie_name(context));
  if (token.empty()) return context;
  const contest::Contest& contest = context.contest();
  const auto session = contest.sessions.find(hash_of({token}));
  if (session == contest.sessions.end()) return context;
  const contest::Account* account = contest.account(session->second.username);
  if (account == nullptr || !is_sealed_with(context, session->first, token, *account)) return context;
  return {context.site, context.request, context.path_parameters, {contest, account}, token};
}

std::string form_token(const RequestContext& context) {
  return context.session.empty() ? "" : hash_of({"form", context.session});
}

Response start_session(const RequestContext& context, const contest::Account& account,
                       const std::string& next) {
  constexpr size_t kMaxSessions = 60;
  context.check_rate_limit(account.username, kMaxSessions, "sign-ins");
  if (!context.session.empty()) end_session(context);
  const std::string token = signed_cookie(context, account);
  record_session(context, {hash_of({token}), account.username, hash_of({token, account.password}),
                           context.contest().now + kSessionLife});
  // The redirect may lead only to a page of this site.
  const bool is_local = next.starts_with('/') && !next.starts_with("//") &&
                        replace_all(http::url_encoded(next), "%2F", "/") == next;
  return with_cookie(context, redirect(is_local ? next : "/"), token);
}

Response end_session(const RequestContext& context) {
  // A session that has already expired replaces, and so removes, the current one.
  record_session(context, {hash_of({context.session})});
  return with_cookie(context, redirect("/"), signed_cookie(context, *context.viewer.account));
}

Response ask_to_sign_in(const RequestContext& context) {
  return redirect("/login?next=" + http::url_encoded(context.request.path));
}

std::string known_device(const RequestContext& context, const contest::Account& account) {
  std::string cookie = context.request.cookie(cookie_name(context));
  const bool is_known =
      with_session({context.site, context.request, {}, {context.contest(), nullptr}}).viewer.account ==
          &account ||
      contest::is_same_secret(cookie, signed_cookie(context, account, cookie.substr(0, kHashLength / 2)));
  if (!is_known) cookie.clear();
  return cookie;
}

Response with_device_cookie(const RequestContext& context, const contest::Account& account,
                            Response response) {
  if (!context.request.cookie(cookie_name(context)).empty()) return response;
  return with_cookie(context, std::move(response), signed_cookie(context, account));
}

std::string new_api_token(const RequestContext& context, const contest::Account& account) {
  constexpr size_t kMaxPerMinute = 10;
  context.check_rate_limit(account.username, kMaxPerMinute, "new tokens");
  std::string token = contest::new_token();
  context.site.events.record(contest::Session{api_token_key(account), account.username,
                                              hash_of({token, account.password}),
                                              context.contest().now + kDeviceLife});
  return token;
}

bool is_api_token(const RequestContext& context, const contest::Account& account, const std::string& text) {
  return is_sealed_with(context, api_token_key(account), text, account);
}

}  // namespace judge::serve
