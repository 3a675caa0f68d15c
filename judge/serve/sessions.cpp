#include "judge/serve/sessions.h"

#include <fmt/core.h>

#include "judge/contest/passwords.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"

namespace judge::serve {
namespace {

constexpr std::chrono::seconds kSessionLife = std::chrono::days(14);

// With that prefix, no other host can set it.
std::string cookie_name(const Call& call) {
  return (call.is_secure() ? "__Host-" : "") + call.site.cookie_name;
}

Response with_cookie(const Call& call, Response response, const std::string& token) {
  response.headers.emplace_back(
      "Set-Cookie",
      fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", cookie_name(call), token,
                  token.empty() ? 0 : kSessionLife.count(), call.is_secure() ? "; Secure" : ""));
  return response;
}

std::string password_digest(const Site& site, const std::string& username, const std::string& password) {
  const contest::Account* account = site.contest.account(trim(username));
  return hash_of({site.instance, username, password, account != nullptr ? account->password : ""});
}

// With a full disk, it still holds until the server stops.
void record_session(const Call& call, const contest::Session& session) {
  try {
    call.site.record(session);
  } catch (const JudgeError& error) {
    call.site.evaluator.notify(error.what());
    call.site.contest.apply(session);
  }
}

}  // namespace

Call with_session(const Call& call) {
  const std::string token = call.request.cookie(cookie_name(call));
  if (token.empty()) return call;
  const contest::Contest& contest = call.contest();
  const auto session = contest.sessions.find(hash_of({token}));
  if (session == contest.sessions.end() || session->second.expires <= contest.now) return call;
  const contest::Account* account = contest.account(session->second.username);
  if (account == nullptr || session->second.seal != hash_of({token, account->password})) return call;
  return {call.site, call.request, call.parts, {contest, account}, token};
}

std::string form_token(const Call& call) {
  return call.session.empty() ? "" : hash_of({"form", call.session});
}

Response start_session(const Call& call, const contest::Account& account, const std::string& next) {
  constexpr size_t kMostSessions = 60;
  call.limit(account.username, kMostSessions, "sign-ins");
  if (!call.session.empty()) end_session(call);
  const std::string token = contest::new_token();
  record_session(call, {hash_of({token}), account.username, hash_of({token, account.password}),
                        call.contest().now + kSessionLife});
  // Only to a page of this site.
  const bool is_local = next.starts_with('/') && !next.starts_with("//") &&
                        replace_all(http::url_encoded(next), "%2F", "/") == next;
  return with_cookie(call, redirect(is_local ? next : "/"), token);
}

Response end_session(const Call& call) {
  record_session(call, {hash_of({call.session})});
  return with_cookie(call, redirect("/"), "");
}

Response ask_to_sign_in(const Call& call) {
  return redirect("/login?next=" + http::url_encoded(call.request.path));
}

bool has_known_password(const Call& call) {
  const auto& basic = call.request.basic;
  return basic && call.site.verified.contains(password_digest(call.site, basic->first, basic->second));
}

Response check_password(const Call& call, const std::string& username, const std::string& password,
                        const std::function<Response(const contest::Account&)>& then) {
  constexpr size_t kMostForAnAccount = 10;
  constexpr size_t kMostFromAnAddress = 600;
  Site& site = call.site;
  const contest::Account* account = site.contest.account(trim(username));
  const std::string known = account != nullptr ? account->password : "";
  const std::string digest = password_digest(site, username, password);
  const std::array keys{"passwords: " + call.address(),
                        "passwords: " + hash_of({call.address(), lower_case(trim(username))})};
  // It counts as wrong until it is found right. The same again meanwhile is no new guess.
  const bool is_guess = !site.verifying.contains(digest);
  if (is_guess &&
      !(site.limits.admits(keys[0], kMostFromAnAddress) && site.limits.admits(keys[1], kMostForAnAccount)))
    throw Refusal(429, "there have been too many wrong passwords; wait a minute");
  const auto conclude = [=, &site](bool is_right) {
    if (!is_right || account->password != known) throw Refusal(401, "the username or the password is wrong");
    site.verified.insert(digest);
    for (const std::string& key : keys) {
      if (is_guess) site.limits.forgive(key);
    }
    return then(*account);
  };
  if (site.verified.contains(digest)) return conclude(true);
  Response response = later(call, site.passwords, call.address(), [=, &site]() -> Finish {
    const bool is_right = contest::is_right_password(password, known);
    return [=, &site] {
      site.verifying.erase(site.verifying.find(digest));
      return conclude(is_right);
    };
  });
  site.verifying.insert(digest);
  return response;
}

}  // namespace judge::serve
