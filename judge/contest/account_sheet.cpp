#include "judge/contest/account_sheet.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/contest/package.h"
#include "judge/contest/settings.h"
#include "judge/grade/roster.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::contest {
namespace {

class SheetReader {
 public:
  SheetReader(const Contest& contest, Roster roster) : contest_(contest), roster_(std::move(roster)) {
    for (const Organization& each : contest.organizations) organizations_[each.name] = each.id;
    // Only a column that says so puts people in a team that is there already.
    for (const Team& team : contest.teams) teams_[team.name] = team.id;
  }

  AccountSheet read() && {
    constexpr size_t kMostRows = 10'000;
    if (roster_.students.size() > kMostRows) throw UserError({roster_.file}, "it has more than 10,000 rows");
    sheet_.notices = roster_.notices;
    for (const Enrolment& person : roster_.students) add(person);
    if (!known_.empty())
      sheet_.notices.push_back("these have an account already, which stays as it is: " +
                               first_few(known_, 10));
    return std::move(sheet_);
  }

 private:
  [[nodiscard]] Yaml cell(const Enrolment& person, Heading heading) const {
    return {.where = roster_.place_of(person.row), .scalar = std::string(roster_.cell(person.row, heading))};
  }

  // The same sheet always gives the same ones.
  std::string username_of(const Enrolment& person) {
    for (const Heading heading : {Heading::login, Heading::email}) {
      const Yaml given = cell(person, heading);
      if (given.scalar.empty()) continue;
      const auto [first, is_new] = lines_.emplace(lower_case(given.scalar), person.row.line);
      if (!is_new)
        given.fail(fmt::format("line {} has the username {} too", first->second, quote(given.scalar)));
      return checked_username(given);
    }
    constexpr size_t kLongest = 40;
    std::string stem = printable_line(shortened(join(folded_words(person.name), "."), kLongest));
    if (stem.empty()) stem = "team";
    std::string username = stem;
    for (int copy = 2; !lines_.emplace(username, person.row.line).second; ++copy)
      username = stem + std::to_string(copy);
    return username;
  }

  [[nodiscard]] Role role_of(const Enrolment& person) const {
    Yaml role = cell(person, Heading::role);
    role.scalar = lower_case(role.scalar);
    if (lists({"", "student", "contestant"}, role.scalar)) return Role::team;
    return static_cast<Role>(std::ranges::find(kRoles, role.one_of("role", kRoles)) - kRoles.begin());
  }

  std::string organization_of(const Enrolment& person) {
    const std::string name = plain_name(cell(person, Heading::organization));
    if (name.empty()) return "";
    const auto [entry, is_new] = organizations_.emplace(name, "org-" + hash_of({name}).substr(0, 8));
    if (is_new) sheet_.organizations.push_back({entry->second, name});
    return entry->second;
  }

  void add(const Enrolment& person) {
    Account account{username_of(person),
                    plain_name({.where = roster_.place_of(person.row), .scalar = person.name}),
                    role_of(person)};
    if (contest_.account(account.username) != nullptr) return known_.push_back(account.username);
    account.password = cell(person, Heading::password).scalar;
    account.team = new_team_id(account.role);
    // In a course a group is a section or a tutorial, and everyone hands in for themselves.
    const std::string team = contest_.is_course ? "" : plain_name(cell(person, Heading::group));
    if (account.role == Role::team) {
      const bool is_new = team.empty() || teams_.emplace(team, account.team).second;
      if (!is_new) account.team = teams_.at(team);
      if (is_new)
        sheet_.teams.push_back({.id = account.team,
                                .name = team.empty() ? account.name : team,
                                .organization = organization_of(person),
                                .is_hidden = contest_.state.ended.has_value()});
    }
    sheet_.accounts.push_back(std::move(account));
  }

  const Contest& contest_;
  Roster roster_;
  AccountSheet sheet_;
  std::map<std::string, int> lines_;  // by username
  std::vector<std::string> known_;
  // Ids, by name.
  std::map<std::string, std::string> organizations_;
  std::map<std::string, std::string> teams_;
};

}  // namespace

AccountSheet read_account_sheet(const Contest& contest, std::string_view bytes, const std::string& file) {
  return SheetReader(contest, parse_roster(bytes, file)).read();
}

std::string new_team_id(Role role) {
  return (role == Role::team ? "team-" : "jury-") + random_name().substr(0, 12);
}

}  // namespace judge::contest
