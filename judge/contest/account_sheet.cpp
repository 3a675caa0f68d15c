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

Yaml cell_in(const Roster& roster, const Enrolment& person, Heading heading) {
  return {.where = roster.place_of(person.row), .scalar = std::string(roster.cell(person.row, heading))};
}

// As many of its first words as are quick to type.
std::string username_from(std::string_view name) {
  constexpr size_t kLongest = 32;
  std::string words;
  for (const std::string& word : folded_words(name)) {
    if (!words.empty() && words.size() + word.size() >= kLongest) break;
    words += words.empty() ? word : "." + word;
  }
  words = lower_case(printable_line(words));
  return words.empty() || words.size() > 2 * kLongest ? "team" : words;
}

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
    for (size_t index = 0; const std::string& username : usernames_for(roster_))
      add(roster_.students[index++], username);
    if (!known_.empty())
      sheet_.notices.push_back("these have an account already, which stays as it is: " +
                               first_few(known_, 10));
    return std::move(sheet_);
  }

 private:
  [[nodiscard]] Yaml cell(const Enrolment& person, Heading heading) const {
    return cell_in(roster_, person, heading);
  }

  Role role_of(const Enrolment& person) {
    const Yaml given = cell(person, Heading::role);
    const std::string role = lower_case(given.scalar);
    if (lists({"", "student", "contestant"}, role)) return Role::team;
    if (lists(kRoles, role)) return static_cast<Role>(std::ranges::find(kRoles, role) - kRoles.begin());
    sheet_.notices.push_back(fmt::format("{}: {} is none of {}, so it is taken as staff", given.where.text(),
                                         quote(given.scalar), join(kRoles, ", ")));
    return Role::staff;
  }

  // One that is made up may be another's from an earlier list.
  std::string own_username(const Enrolment& person, const std::string& usual) {
    const bool is_given =
        !cell(person, Heading::login).scalar.empty() || !cell(person, Heading::email).scalar.empty();
    std::string username = usual;
    for (int copy = 2; !is_given; ++copy) {
      const Account* known = contest_.account(username);
      if (known != nullptr ? known->name == printable_line(person.name)
                           : username == usual || taken_.insert(username).second)
        break;
      username = fmt::format("{}-{}", usual, copy);
    }
    return username;
  }

  std::string organization_of(const Enrolment& person) {
    const std::string name = plain_name(cell(person, Heading::organization));
    if (name.empty()) return "";
    const auto [entry, is_new] = organizations_.emplace(name, "org-" + hash_of({name}).substr(0, 8));
    if (is_new) sheet_.organizations.push_back({entry->second, name});
    return entry->second;
  }

  void add(const Enrolment& person, const std::string& username) {
    Account account{own_username(person, username),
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
  std::set<std::string> taken_;  // usernames with a number added
  std::vector<std::string> known_;
  // Ids, by name.
  std::map<std::string, std::string> organizations_;
  std::map<std::string, std::string> teams_;
};

}  // namespace

AccountSheet read_account_sheet(const Contest& contest, std::string_view bytes, const std::string& file) {
  Roster roster = parse_roster(bytes, file);
  // In a plain list, a name such as "Team" is no heading with all the names before it as a title.
  if (const std::string text = decode_text(bytes); roster.header.cells.size() == 1) {
    const std::vector<std::string_view> lines = split_lines(text);
    const auto above = lines.begin() + std::min<ptrdiff_t>(roster.header.line - 1, std::ssize(lines));
    if (std::any_of(lines.begin(), above, [](std::string_view line) { return !trim(line).empty(); }))
      throw UserError(
          roster.place_of(roster.header),
          quote(roster.header[0]) +
              " may be a heading or a name; remove the title above it, or put a line 'name' first");
  }
  return SheetReader(contest, std::move(roster)).read();
}

std::vector<std::string> usernames_for(const Roster& roster) {
  std::vector<std::string> usernames;
  std::map<std::string, int> lines;
  std::map<std::string, int> copies;
  for (const Enrolment& person : roster.students) {
    Yaml given = cell_in(roster, person, Heading::login);
    if (given.scalar.empty()) given = cell_in(roster, person, Heading::email);
    if (!given.scalar.empty()) {
      const auto [first, is_new] =
          lines.emplace(lower_case(usernames.emplace_back(checked_username(given))), person.row.line);
      if (!is_new)
        given.fail(fmt::format("line {} has the username {} too", first->second, quote(given.scalar)));
      continue;
    }
    const std::string stem = username_from(person.name);
    std::string& username = usernames.emplace_back(stem);
    while (!lines.emplace(username, person.row.line).second)
      username = stem + std::to_string(2 + copies[stem]++);
  }
  return usernames;
}

std::string new_team_id(Role role) {
  return (role == Role::team ? "team-" : "jury-") + random_name().substr(0, 12);
}

}  // namespace judge::contest
