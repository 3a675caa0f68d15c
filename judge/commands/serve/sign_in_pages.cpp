// Signing in and out, registering, the first admin, and one's own password.

#include "judge/commands/serve/contest/account_sheet.h"
#include "judge/commands/serve/contest/passwords.h"
#include "judge/commands/serve/contest/settings.h"
#include "judge/commands/serve/page.h"
#include "judge/commands/serve/password_checks.h"
#include "judge/commands/serve/sessions.h"
#include "judge/core/support/unicode.h"

namespace judge::serve {
namespace {

Yaml form_value(const RequestContext& call, const char* field) {
  return {.where = {field}, .scalar = call.request.field(field)};
}

// Goes on with the hash of the form's password.
Response with_new_password(const RequestContext& call,
                           const std::function<Response(const std::string& hash)>& then) {
  constexpr size_t kMinLength = 8;
  constexpr size_t kMaxPerMinute = 120;
  const std::string password = call.request.field("password");
  if (password.size() < kMinLength) throw UserError("the password needs at least 8 characters");
  call.limit(call.address(), kMaxPerMinute, "new passwords");
  return later(call, call.site.background.passwords, call.address(), [=]() -> Finish {
    return [=, hash = contest::password_hash(password)] { return then(hash); };
  });
}

// `check` is called again just before it is made.
Response make_account(const RequestContext& call, contest::Role role, void (*check)(const RequestContext&),
                      const std::function<void()>& afterwards) {
  check(call);
  contest::Account account{contest::checked_username(form_value(call, "username")),
                           contest::plain_name(form_value(call, "name")), role, contest::new_team_id(role)};
  if (account.name.empty()) account.name = account.username;
  return with_new_password(call, [=](const std::string& hash) mutable {
    check(call);
    if (call.contest().account(account.username) != nullptr)
      throw Refusal(409, "the username " + quote(account.username) + " is taken");
    if (role == contest::Role::team && !call.contest().is_course &&
        std::ranges::any_of(call.contest().teams,
                            [&](const contest::Team& team) { return team.shown_name() == account.name; }))
      throw Refusal(409, "another team is called " + quote(account.name));
    account.password = hash;
    // Whoever comes after the end is not in the standings.
    std::vector<contest::Event> events{account};
    if (role == contest::Role::team)
      events.emplace_back(contest::Team{
          .id = account.team, .name = account.name, .is_hidden = call.contest().state.ended.has_value()});
    call.site.events.record_all(std::move(events));
    afterwards();
    return start_session(call, account, role == contest::Role::team ? "/" : "/jury");
  });
}

Response sign_in_page(const RequestContext& call) {
  return page(
      call, "sign_in", "Sign in",
      {{"next", call.request.parameter("next")}, {"lacks_admin", !call.site.sign_in.setup_token.empty()}});
}

Response sign_in(const RequestContext& call) {
  return check_password(call, call.request.field("username"), call.request.field("password"),
                        [call](const contest::Account& account) {
                          return start_session(call, account, call.request.field("next"));
                        });
}

void check_registration(const RequestContext& call) {
  constexpr size_t kMaxAccounts = 50'000;
  if (!call.contest().settings.allows_registration || call.contest().accounts.size() >= kMaxAccounts)
    throw Refusal(403, "accounts are given out by the jury");
}

Response registration_page(const RequestContext& call) {
  check_registration(call);
  return page(call, "new_account", "Register", {{"action", "/register"}});
}

Response register_team(const RequestContext& call) {
  return make_account(call, contest::Role::team, check_registration, [] {});
}

void check_setup(const RequestContext& call) {
  const std::string& token = call.site.sign_in.setup_token;
  if (token.empty() ||
      !contest::is_same_secret(call.request.parameter("token") + call.request.field("token"), token))
    throw Refusal(403, "this link is not the one that the server printed last, or it has been used");
}

Response setup_page(const RequestContext& call) {
  check_setup(call);
  const contest::Settings& settings = call.contest().settings;
  return page(
      call, "new_account", "Set up the first admin",
      {{"action", "/setup"},
       {"token", call.site.sign_in.setup_token},
       {"is_open", settings.allows_registration || (!settings.duration && !call.contest().is_course)}});
}

Response set_up(const RequestContext& call) {
  return make_account(call, contest::Role::admin, check_setup, [call] {
    call.site.sign_in.setup_token.clear();
    contest::Settings settings = call.contest().settings;
    settings.allows_registration = !call.request.field("registration").empty();
    call.site.events.record(settings);
  });
}

// A new API token is shown this once.
Response own_account_page(const RequestContext& call) {
  const contest::Account& account = *call.viewer.account;
  return page(call, "account", "Your account",
              {{"team", call.viewer.team != nullptr ? call.viewer.team->shown_name() : account.name},
               {"role", contest::kRoles.at(static_cast<size_t>(account.role))},
               {"is_packaged", account.is_packaged},
               {"api_token", call.request.method == "POST" ? new_api_token(call, account) : ""}});
}

Response change_password(const RequestContext& call) {
  if (call.viewer.account->is_packaged) throw Refusal(403, "the jury sets this account's password");
  return check_password(
      call, call.viewer.account->username, call.request.field("old"), [call](const contest::Account& known) {
        return with_new_password(call, [call, account = known](const std::string& hash) mutable {
          account.password = hash;
          call.site.events.record(account);
          return start_session(call, account, "/");
        });
      });
}

}  // namespace

Routes sign_in_routes() {
  return {{"GET", "/login", Access::anyone, sign_in_page},
          {"POST", "/login", Access::anyone, sign_in},
          {"POST", "/logout", Access::signed_in, end_session},
          {"GET", "/register", Access::anyone, registration_page},
          {"POST", "/register", Access::anyone, register_team},
          {"GET", "/setup", Access::anyone, setup_page},
          {"POST", "/setup", Access::anyone, set_up},
          {"GET", "/account", Access::signed_in, own_account_page},
          {"POST", "/account", Access::signed_in, change_password},
          {"POST", "/account/token", Access::signed_in, own_account_page}};
}

}  // namespace judge::serve
