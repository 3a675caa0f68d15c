#pragma once

#include "judge/commands/grade/roster.h"
#include "judge/commands/serve/contest/contest.h"

namespace judge::contest {

// The organizations, teams and accounts that an uploaded spreadsheet adds to a contest.
struct AccountSheet {
  std::vector<Organization> organizations;
  std::vector<Team> teams;
  // The new accounts. Each has the plain password from the spreadsheet, or an empty one if none is given.
  std::vector<Account> accounts;
  // Remarks for the admin, such as which people already have an account.
  std::vector<std::string> notices;
};

// Reads a list of accounts: any file that parse_roster() accepts, or the ICPC's accounts.tsv. `file` is the
// name to use in messages. Throws UserError.
AccountSheet read_account_sheet(const Contest& contest, std::string_view bytes, const std::string& file);

// Returns a username for each person in the roster, in order. If a row has no username, its e-mail address is
// used. If it has neither, one is made from the name: Ada King becomes `ada.king`. Throws UserError if a
// given username is invalid or repeated.
std::vector<std::string> usernames_for(const Roster& roster);

// Returns a new random team id for an account with this role. The id starts with "jury-" for any role but
// Role::team, since such a team does not compete.
std::string new_team_id(Role role);

}  // namespace judge::contest
