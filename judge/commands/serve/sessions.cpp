#include "judge/commands/serve/sessions.h"

#include <fmt/core.h>

#include "judge/commands/serve/contest/passwords.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"

namespace judge::serve {
namespace {

constexpr std::chrono::seconds kSessionLife = std::chrono::days(14);
constexpr std::chrono::seconds kDeviceLife = std::chrono::days(365);

// With that prefix, no other host can set it.
std::string cookie_name(const RequestContext& call) {
  return (call.is_secure() ? "__Host-" : "") + call.site.sign_in.cookie_name;
}

// The cookie outlives its session, so that the device is still known.
Response with_cookie(const RequestContext& call, Response response, const std::string& token) {
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", cookie_name(call),
                                token, kDeviceLife.count(), call.is_secure() ? "; Secure" : ""));
  return response;
}

// The first half of a cookie is random. The second half signs that for one account and password.
std::string signed_cookie(const RequestContext& call, const contest::Account& account,
                          const std::string& random = contest::new_token().substr(0, kHashLength / 2)) {
  const std::string& key = call.contest().milestones.cookie_key.value();
  return random +
         hash_of({key, random, lower_case(account.username), account.password}).substr(0, kHashLength / 2);
}

// An API token is stored like a session, but under a key that no cookie leads to.
std::string api_token_key(const contest::Account& account) {
  return hash_of({"api token", lower_case(account.username)});
}

bool is_sealed_with(const RequestContext& call, const std::string& key, const std::string& token,
                    const contest::Account& account) {
  const auto session = call.contest().sessions.find(key);
  return session != call.contest().sessions.end() && session->second.expires > call.contest().now &&
         contest::is_same_secret(session->second.seal, hash_of({token, account.password}));
}

// With a full disk, it still holds until the server stops.
void record_session(const RequestContext& call, const contest::Session& session) {
  try {
    call.site.events.record(session);
  } catch (const JudgeError& error) {
    call.site.evaluator.notify(error.what());
    call.site.contest.apply(session);
  }
}

}  // namespace

RequestContext with_session(const RequestContext& call) {
  const std::string token = call.request.cookie(cookie_name(call));
  if (token.empty()) return call;
  const contest::Contest& contest = call.contest();
  const auto session = contest.sessions.find(hash_of({token}));
  if (session == contest.sessions.end()) return call;
  const contest::Account* account = contest.account(session->second.username);
  if (account == nullptr || !is_sealed_with(call, session->first, token, *account)) return call;
  return {call.site, call.request, call.parts, {contest, account}, token};
}

std::string form_token(const RequestContext& call) {
  return call.session.empty() ? "" : hash_of({"form", call.session});
}

Response start_session(const RequestContext& call, const contest::Account& account, const std::string& next) {
  constexpr size_t kMaxSessions = 60;
  call.limit(account.username, kMaxSessions, "sign-ins");
  if (!call.session.empty()) end_session(call);
  const std::string token = signed_cookie(call, account);
  record_session(call, {hash_of({token}), account.username, hash_of({token, account.password}),
                        call.contest().now + kSessionLife});
  // Only to a page of this site.
  const bool is_local = next.starts_with('/') && !next.starts_with("//") &&
                        replace_all(http::url_encoded(next), "%2F", "/") == next;
  return with_cookie(call, redirect(is_local ? next : "/"), token);
}

Response end_session(const RequestContext& call) {
  record_session(call, {hash_of({call.session})});
  return with_cookie(call, redirect("/"), signed_cookie(call, *call.viewer.account));
}

Response ask_to_sign_in(const RequestContext& call) {
  return redirect("/login?next=" + http::url_encoded(call.request.path));
}

std::string known_device(const RequestContext& call, const contest::Account& account) {
  std::string cookie = call.request.cookie(cookie_name(call));
  const bool is_known =
      with_session({call.site, call.request, {}, {call.contest(), nullptr}}).viewer.account == &account ||
      contest::is_same_secret(cookie, signed_cookie(call, account, cookie.substr(0, kHashLength / 2)));
  if (!is_known) cookie.clear();
  return cookie;
}

Response with_device_cookie(const RequestContext& call, const contest::Account& account, Response response) {
  if (!call.request.cookie(cookie_name(call)).empty()) return response;
  return with_cookie(call, std::move(response), signed_cookie(call, account));
}

std::string new_api_token(const RequestContext& call, const contest::Account& account) {
  constexpr size_t kMaxPerMinute = 10;
  call.limit(account.username, kMaxPerMinute, "new tokens");
  std::string token = contest::new_token();
  call.site.events.record(contest::Session{api_token_key(account), account.username,
                                           hash_of({token, account.password}),
                                           call.contest().now + kDeviceLife});
  return token;
}

bool is_api_token(const RequestContext& call, const contest::Account& account, const std::string& text) {
  return is_sealed_with(call, api_token_key(account), text, account);
}

}  // namespace judge::serve
