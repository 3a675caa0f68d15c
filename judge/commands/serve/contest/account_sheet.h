#pragma once

#include "judge/commands/grade/roster.h"
#include "judge/commands/serve/contest/contest.h"

namespace judge::contest {

// What a spreadsheet adds to a contest.
struct AccountSheet {
  std::vector<Organization> organizations;
  std::vector<Team> teams;
  std::vector<Account> accounts;     // each with the password that the sheet gives, if any
  std::vector<std::string> notices;  // such as who has an account already
};

// Takes whatever is a roster, and the ICPC's accounts.tsv. Throws UserError.
AccountSheet read_account_sheet(const Contest& contest, std::string_view bytes, const std::string& file);

// For each of its people: their login, their address, or one made of their name. Throws UserError.
std::vector<std::string> usernames_for(const Roster& roster);

// One that no team has had. The jury's is no contestant.
std::string new_team_id(Role role);

}  // namespace judge::contest
