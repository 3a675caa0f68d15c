// The pages for signing in and out, registering, setting up the first admin, and managing one's own account.

#include "judge/commands/serve/contest/account_sheet.h"
#include "judge/commands/serve/contest/passwords.h"
#include "judge/commands/serve/contest/settings.h"
#include "judge/commands/serve/page.h"
#include "judge/commands/serve/password_checks.h"
#include "judge/commands/serve/sessions.h"
#include "judge/core/support/unicode.h"

namespace judge::serve {
namespace {

Yaml form_value(const RequestContext& context, const char* field) {
  return {.where = {field}, .scalar = context.request.field(field)};
}

// Hashes the form's new password on a background thread, and then responds by calling `then` with the hash.
Response with_new_password(const RequestContext& context,
                           const std::function<Response(const std::string& hash)>& then) {
  constexpr size_t kMinLength = 8;
  constexpr size_t kMaxPerMinute = 120;
  const std::string password = context.request.field("password");
  if (password.size() < kMinLength) throw UserError("the password needs at least 8 characters");
  context.check_rate_limit(context.address(), kMaxPerMinute, "new passwords");
  return defer_response(context, context.site.background.passwords, context.address(), [=]() -> Continuation {
    return [=, hash = contest::password_hash(password)] { return then(hash); };
  });
}

// Creates an account from the form, calls `afterwards`, and signs the account in. `check` throws if that is
// not allowed. It is called again after the password has been hashed, since the answer may have changed
// meanwhile.
Response make_account(const RequestContext& context, contest::Role role, void (*check)(const RequestContext&),
                      const std::function<void()>& afterwards) {
  check(context);
  contest::Account account{contest::checked_username(form_value(context, "username")),
                           contest::plain_name(form_value(context, "name")), role,
                           contest::new_team_id(role)};
  if (account.name.empty()) account.name = account.username;
  return with_new_password(context, [=](const std::string& hash) mutable {
    check(context);
    if (context.contest().account(account.username) != nullptr)
      throw HttpError(409, "the username " + quote(account.username) + " is taken");
    if (role == contest::Role::team && !context.contest().is_course &&
        std::ranges::any_of(context.contest().teams,
                            [&](const contest::Team& team) { return team.shown_name() == account.name; }))
      throw HttpError(409, "another team is called " + quote(account.name));
    account.password = hash;
    // A team that registers after the end of the contest is hidden from the standings.
    std::vector<contest::Event> events{account};
    if (role == contest::Role::team)
      events.emplace_back(contest::Team{
          .id = account.team, .name = account.name, .is_hidden = context.contest().state.ended.has_value()});
    context.site.events.record_all(std::move(events));
    afterwards();
    return start_session(context, account, role == contest::Role::team ? "/" : "/jury");
  });
}

Response sign_in_page(const RequestContext& context) {
  return page(context, "sign_in", "Sign in",
              {{"next", context.request.parameter("next")},
               {"lacks_admin", !context.site.sign_in.setup_token.empty()}});
}

Response sign_in(const RequestContext& context) {
  return check_password(context, context.request.field("username"), context.request.field("password"),
                        [context](const contest::Account& account) {
                          return start_session(context, account, context.request.field("next"));
                        });
}

void check_registration(const RequestContext& context) {
  constexpr size_t kMaxAccounts = 50'000;
  if (!context.contest().settings.allows_registration || context.contest().accounts.size() >= kMaxAccounts)
    throw HttpError(403, "registration is closed; ask the jury for an account");
}

Response registration_page(const RequestContext& context) {
  check_registration(context);
  return page(context, "new_account", "Register", {{"action", "/register"}});
}

Response register_team(const RequestContext& context) {
  return make_account(context, contest::Role::team, check_registration, [] {});
}

void check_setup(const RequestContext& context) {
  const std::string& token = context.site.sign_in.setup_token;
  if (token.empty() ||
      !contest::is_same_secret(context.request.parameter("token") + context.request.field("token"), token))
    throw HttpError(403, "this link is not the one that the server printed last, or it has been used");
}

Response setup_page(const RequestContext& context) {
  check_setup(context);
  const contest::Settings& settings = context.contest().settings;
  return page(
      context, "new_account", "Set up the first admin",
      {{"action", "/setup"},
       {"token", context.site.sign_in.setup_token},
       {"is_open", settings.allows_registration || (!settings.duration && !context.contest().is_course)}});
}

Response set_up(const RequestContext& context) {
  return make_account(context, contest::Role::admin, check_setup, [context] {
    context.site.sign_in.setup_token.clear();
    contest::Settings settings = context.contest().settings;
    settings.allows_registration = !context.request.field("registration").empty();
    context.site.events.record(settings);
  });
}

// Shows the viewer's account. A POST request also creates a new API token, which is shown only this once.
Response own_account_page(const RequestContext& context) {
  const contest::Account& account = *context.viewer.account;
  const std::string api_token = context.request.method == "POST" ? new_api_token(context, account) : "";
  return page(context, "account", "Your account",
              {{"team", context.viewer.team != nullptr ? context.viewer.team->shown_name() : account.name},
               {"role", contest::kRoles.at(static_cast<size_t>(account.role))},
               {"is_packaged", account.is_packaged},
               {"api_token", api_token}});
}

Response change_password(const RequestContext& context) {
  if (context.viewer.account->is_packaged) throw HttpError(403, "the jury sets this account's password");
  const auto replace_password = [context](const contest::Account& checked) {
    return with_new_password(context, [context, checked](const std::string& hash) {
      // Hashing takes a while, and an admin may have locked or changed the account in that time.
      const contest::Account* current = context.contest().account(checked.username);
      if (current == nullptr || current->password != checked.password)
        throw HttpError(409, "the jury has just changed this account; sign in again");
      contest::Account account = *current;
      account.password = hash;
      context.site.events.record(account);
      return start_session(context, account, "/");
    });
  };
  return check_password(context, context.viewer.account->username, context.request.field("old"),
                        replace_password);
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
