// The admin's pages for accounts: the list of accounts, creating and changing them, and the printable slips
// with their passwords.

#include "judge/commands/grade/grade_reports.h"
#include "judge/commands/serve/contest/account_sheet.h"
#include "judge/commands/serve/contest/passwords.h"
#include "judge/commands/serve/contest/settings.h"
#include "judge/commands/serve/page.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::serve {
namespace {

// Returns the template data for an account's row in the list, or for its password slip.
Json account_data(const RequestContext& context, const contest::Account& account) {
  const contest::Team* team = context.contest().team(account.team);
  return {{"login", account.username},
          {"name", account.name},
          {"role", contest::kRoles.at(static_cast<size_t>(account.role))},
          {"team", team != nullptr && account.role == contest::Role::team ? team->shown_name() : ""},
          {"is_hidden", team != nullptr && team->is_hidden},
          {"is_own", &account == context.viewer.account},
          {"is_packaged", account.is_packaged},
          {"is_locked", account.password.empty()}};
}

Response accounts_page(const RequestContext& context) {
  constexpr size_t kPageSize = 100;
  const std::string search_text = lower_case(trim(context.request.parameter("find")));
  std::vector<const contest::Account*> found;
  for (const auto& [username, account] : context.contest().accounts) {
    const contest::Team* team = search_text.empty() ? nullptr : context.contest().team(account.team);
    if (search_text.empty() || contains(lower_case(username + " " + account.name + " " +
                                                   (team != nullptr ? team->shown_name() : "")),
                                        search_text))
      found.push_back(&account);
  }
  const Paging paging(context, found.size(), kPageSize);
  Json data{{"find", context.request.parameter("find")},
            {"query", "find=" + http::url_encoded(search_text) + "&"},
            {"count", pluralize(found.size(), "account")},
            {"pages", paging.data()}};
  for (size_t index = paging.begin; index < paging.end; ++index)
    data["accounts"].push_back(account_data(context, *found[index]));
  return page(context, "accounts", "Accounts", std::move(data));
}

// Says whether accounts are being created, so that their usernames must still be free, or already exist.
enum class AccountKind { created, existing };

// Sets the passwords of the sheet's accounts, records the whole sheet, and responds with the password slips.
// An account without a password gets a random one. The passwords are shown only this once, since only their
// hashes are stored. Hashing is slow, so it is done on a background thread.
Response issue_passwords(const RequestContext& context, contest::AccountSheet sheet, AccountKind kind) {
  return defer_response(
      context, context.site.background.jury_tasks, "",
      [context, kind, sheet = std::move(sheet)]() mutable -> Continuation {
        Strings passwords;
        for (contest::Account& account : sheet.accounts) {
          throw_if_interrupted();
          const contest::GeneratedPassword password =
              account.password.empty()
                  ? contest::generate_password()
                  : contest::GeneratedPassword{account.password, contest::password_hash(account.password)};
          passwords.push_back(password.text);
          account.password = password.hash;
        }
        return [context, kind, sheet, passwords] {
          for (const contest::Account& account : sheet.accounts) {
            if (kind == AccountKind::created && context.contest().account(account.username) != nullptr)
              throw HttpError(409, "the username " + quote(account.username) +
                                       " has just been taken; send the list again");
          }
          std::vector<contest::Event> events(sheet.organizations.begin(), sheet.organizations.end());
          events.insert(events.end(), sheet.teams.begin(), sheet.teams.end());
          events.insert(events.end(), sheet.accounts.begin(), sheet.accounts.end());
          context.site.events.record_all(std::move(events));
          Json data{
              {"notices", sheet.notices},
              {"count", pluralize(passwords.size(), "password")},
              {"address", (context.is_secure() ? "https://" : "http://") + context.request.header("host")}};
          std::string csv = std::string(kByteOrderMark) + "username,password,name\r\n";
          for (size_t index = 0; const contest::Account& account : sheet.accounts) {
            data["slips"].emplace_back(account_data(context, account))["password"] = passwords[index];
            csv += join({csv_text(account.username), csv_text(passwords[index++]), csv_text(account.name)},
                        ",") +
                   "\r\n";
          }
          data["csv"] = base64_of(csv);
          return page(context, "passwords", "Passwords", std::move(data));
        };
      });
}

Response add_accounts(const RequestContext& context) {
  const auto file = std::ranges::find_if(context.request.form,
                                         [](const http::Part& part) { return !part.file_name.empty(); });
  const bool is_typed = file == context.request.form.end();
  if (is_typed && trim(context.request.field("list")).empty())
    throw UserError("choose a file, or type a name on each line");
  const std::string bytes = is_typed ? context.request.field("list") : file->bytes;
  const std::string source_name = is_typed ? "the list" : printable_line(file->file_name);
  return issue_passwords(context, contest::read_account_sheet(context.contest(), bytes, source_name),
                         AccountKind::created);
}

// Gives an account a new random password, or locks it by removing its password. Both end its sessions.
Response change_account(const RequestContext& context) {
  const contest::Account* known = context.contest().account(context.request.field("login"));
  if (known == nullptr) not_found();
  if (known->is_packaged)
    throw HttpError(
        409, "this account is defined in the contest package; change it there, and restart the server");
  if (known == context.viewer.account)
    throw HttpError(409, "change your own password on your account's page");
  contest::Account account = *known;
  account.password.clear();
  if (context.request.field("lock").empty())
    return issue_passwords(context, {.accounts = {account}}, AccountKind::existing);
  context.site.events.record(account);
  return redirect("/jury/accounts");
}

// Renames an account's team, and sets whether the team is hidden from the scoreboard.
Response change_team(const RequestContext& context) {
  const contest::Account* account = context.contest().account(context.request.field("login"));
  if (account == nullptr || account->role != contest::Role::team ||
      context.contest().team(account->team) == nullptr)
    not_found();
  if (std::ranges::count(context.site.package.teams, account->team, &contest::Team::id) > 0)
    throw HttpError(409,
                    "this team is defined in the contest package; change it there, and restart the server");
  contest::Team team = *context.contest().team(account->team);
  team.name = contest::plain_name({.where = {"the name"}, .scalar = context.request.field("team")});
  if (team.name.empty()) throw UserError("the name is empty");
  team.is_hidden = !context.request.field("hidden").empty();
  context.site.events.record(std::move(team));
  return redirect("/jury/accounts?find=" + http::url_encoded(account->username));
}

}  // namespace

Routes account_routes() {
  return {{"GET", "/jury/accounts", Access::admin, accounts_page},
          {"POST", "/jury/accounts", Access::admin, add_accounts, mib(8)},
          {"POST", "/jury/account", Access::admin, change_account},
          {"POST", "/jury/team", Access::admin, change_team}};
}

}  // namespace judge::serve
