#include "judge/commands/serve/contest/account_sheet.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/person_index.h"
#include "judge/commands/grade/roster.h"
#include "judge/commands/serve/contest/icpc_tsv.h"
#include "judge/commands/serve/contest/package_people.h"
#include "judge/commands/serve/contest/settings.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::contest {
namespace {

Yaml cell_in(const Roster& roster, const RosterEntry& person, Heading heading) {
  return {.where = roster.place_of(person.row), .scalar = std::string(roster.cell(person.row, heading))};
}

// As many of its first words as are quick to type.
std::string username_from(std::string_view name) {
  constexpr size_t kMaxLength = 32;
  std::string words;
  for (const std::string& word : normalized_words(name)) {
    if (!words.empty() && words.size() + word.size() >= kMaxLength) break;
    words += words.empty() ? word : "." + word;
  }
  words = lower_case(printable_line(words));
  return words.empty() || words.size() > 2 * kMaxLength ? "team" : words;
}

// The ICPC's accounts.tsv has no header. Its teams are known by the numbers in their usernames.
Roster roster_of_icpc_accounts(const Contest& contest, std::string_view bytes, const std::string& file) {
  Roster roster{
      .file = file,
      .columns = {{Heading::role, 0}, {Heading::login, 1}, {Heading::password, 2}, {Heading::id, 3}}};
  for (const Yaml& entry : parse_icpc_tsv("accounts", bytes, file)) {
    const std::string number = text_at(entry, "team_number");
    const std::string username = required_value(entry, "username").text();
    const std::string name = text_at(entry, "name");
    roster.students.push_back({{entry.where.line,
                                {text_at(entry, "type"), username, entry.at("password").text(),
                                 contest.team(number) != nullptr ? number : ""}},
                               name.empty() ? username : name});
  }
  if (roster.students.empty()) throw UserError({file}, "it lists no account");
  return roster;
}

bool holds_only_outcomes(const Roster& roster, size_t column) {
  return std::ranges::all_of(roster.students, [&](const RosterEntry& each) {
    return has_item(
        {"", "yes", "no", "y", "n", "x", "true", "false", "0", "1", "pass", "fail", "passed", "failed"},
        lower_case(each.row[column]));
  });
}

// In PC^2's sheet each account is a team of its own, and a group is a region or a division.
void find_pc2_columns(Roster& roster) {
  const std::vector<std::string>& cells = roster.header.cells;
  const auto name = std::ranges::find(cells, "displayname", compact_name);
  if (name == cells.end() || std::ranges::count(cells, "site", compact_name) == 0) return;
  roster.columns[Heading::name] = static_cast<size_t>(name - cells.begin());
  roster.columns.erase(Heading::group);
  for (RosterEntry& each : roster.students) {
    if (const std::string_view own = roster.cell(each.row, Heading::name); !own.empty()) each.name = own;
  }
}

// Gives a meaning to the headings that have one only in a list of accounts, and names the columns that have
// none.
void find_account_columns(Roster& roster) {
  const std::vector<std::string>& cells = roster.header.cells;
  std::map<Heading, size_t>& columns = roster.columns;
  std::vector<std::string> unused;
  for (size_t column = 0; column < cells.size(); ++column) {
    const std::string heading = compact_name(cells[column]);
    const bool is_other = heading_of(cells[column]) == Heading::other;
    // A column "Pass" can also say who has passed.
    const bool is_short = roster.lms == Lms::none &&
                          has_item({"pass", "pw", "pwd", "passwd", "pin"}, heading) &&
                          !holds_only_outcomes(roster, column);
    if (is_other && (is_short || heading.ends_with("password") ||
                     has_item({"passcode", "passphrase", "kennwort"}, heading)))
      columns.emplace(Heading::password, column);
    if (is_other && has_item({"account", "accountname", "loginname", "handle"}, heading))
      columns.emplace(Heading::login, column);
    // Beside a person's name, a team's name says who shares a team.
    const auto person = std::ranges::find_if(cells, [](const std::string& cell) {
      return heading_of(cell) == Heading::name && compact_name(cell) != "teamname";
    });
    if (heading == "teamname" && (person != cells.end() || columns.contains(Heading::last_name))) {
      columns.emplace(Heading::group, column);
      if (person != cells.end() && columns.at(Heading::name) == column) {
        columns[Heading::name] = static_cast<size_t>(person - cells.begin());
        for (RosterEntry& each : roster.students) {
          if (const std::string_view name = roster.cell(each.row, Heading::name); !name.empty())
            each.name = name;
        }
      }
    }
  }
  if (roster.lms != Lms::none) return;
  find_pc2_columns(roster);
  std::set<size_t> used;
  for (const Heading heading :
       {Heading::name, Heading::first_name, Heading::last_name, Heading::login, Heading::email,
        Heading::password, Heading::group, Heading::role, Heading::organization}) {
    if (columns.contains(heading)) used.insert(columns.at(heading));
  }
  for (size_t column = 0; column < cells.size(); ++column) {
    if (!used.contains(column) && !cells[column].empty()) unused.push_back(quote(cells[column]));
  }
  if (!unused.empty())
    roster.notices.push_back(
        fmt::format("these columns are not used: {}; those that are used are name, username, password, team, "
                    "organization and role",
                    abbreviated_list(unused, 10)));
  if (cells.empty() &&
      std::ranges::any_of(roster.students, [](const RosterEntry& each) { return each.row.cells.size() > 2; }))
    roster.notices.emplace_back(
        "there is no header, so each row's first cell is taken as a name, and the other cells are not used");
}

class SheetReader {
 public:
  // With `has_team_ids`, the column of ids names teams that are there already.
  SheetReader(const Contest& contest, Roster roster, bool has_team_ids = false)
      : contest_(contest), roster_(std::move(roster)), has_team_ids_(has_team_ids) {
    for (const Organization& each : contest.organizations) organizations_[each.name] = each.id;
    // Only a column that says so puts people in a team that is there already.
    for (const Team& team : contest.teams) teams_[team.name] = team.id;
  }

  AccountSheet read() && {
    constexpr size_t kMaxRows = 10'000;
    if (roster_.students.size() > kMaxRows) throw UserError({roster_.file}, "it has more than 10,000 rows");
    sheet_.notices = roster_.notices;
    for (size_t index = 0; const std::string& username : usernames_for(roster_))
      add(roster_.students[index++], username);
    if (!known_.empty())
      sheet_.notices.push_back("these have an account already, which stays as it is: " +
                               abbreviated_list(known_, 10));
    return std::move(sheet_);
  }

 private:
  [[nodiscard]] Yaml cell(const RosterEntry& person, Heading heading) const {
    return cell_in(roster_, person, heading);
  }

  Role role_of(const RosterEntry& person) {
    const Yaml given = cell(person, Heading::role);
    const std::string role = lower_case(given.scalar);
    if (has_item({"", "student", "contestant"}, role)) return Role::team;
    if (const std::optional<Role> known = role_named(role)) return *known;
    sheet_.notices.push_back(fmt::format("{}: {} is none of {}, so it is taken as staff", given.where.text(),
                                         quote(given.scalar), join(kRoles, ", ")));
    return Role::staff;
  }

  // One that is made up may be another's from an earlier list.
  std::string own_username(const RosterEntry& person, const std::string& usual) {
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

  std::string organization_of(const RosterEntry& person) {
    const std::string name = plain_name(cell(person, Heading::organization));
    if (name.empty()) return "";
    const auto [entry, is_new] = organizations_.emplace(name, "org-" + hash_of({name}).substr(0, 8));
    if (is_new) sheet_.organizations.push_back({entry->second, name});
    return entry->second;
  }

  void add(const RosterEntry& person, const std::string& username) {
    Account account{own_username(person, username),
                    plain_name({.where = roster_.place_of(person.row), .scalar = person.name}),
                    role_of(person)};
    if (contest_.account(account.username) != nullptr) return known_.push_back(account.username);
    account.password = cell(person, Heading::password).scalar;
    account.team = new_team_id(account.role);
    // In a course a group is a section or a tutorial, and everyone hands in for themselves.
    const std::string team = contest_.is_course ? "" : plain_name(cell(person, Heading::group));
    if (const std::string id = cell(person, Heading::id).scalar; has_team_ids_ && !id.empty()) {
      account.team = id;
    } else if (account.role == Role::team) {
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
  bool has_team_ids_;
  AccountSheet sheet_;
  std::set<std::string> taken_;  // usernames with a number added
  std::vector<std::string> known_;
  // Ids, by name.
  std::map<std::string, std::string> organizations_;
  std::map<std::string, std::string> teams_;
};

}  // namespace

AccountSheet read_account_sheet(const Contest& contest, std::string_view bytes, const std::string& file) {
  if (has_item({".yaml", ".yml", ".json"}, lower_case(fs::path(file).extension().native())))
    throw UserError(
        {file}, "this page takes a spreadsheet; put accounts.yaml or accounts.json in the contest's folder");
  if (const std::optional<std::string> kind = icpc_tsv_kind(bytes)) {
    if (kind != "accounts")
      throw UserError({file}, fmt::format("this is the ICPC's {}.tsv, which has no accounts; put it in the "
                                          "contest's folder, and upload accounts.tsv",
                                          *kind));
    return SheetReader(contest, roster_of_icpc_accounts(contest, bytes, file), true).read();
  }
  Roster roster = parse_roster(bytes, file);
  find_account_columns(roster);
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
  for (const RosterEntry& person : roster.students) {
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
