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

// Returns a person's cell as a YAML scalar, so that an error about it names its file and line.
Yaml cell_in(const Roster& roster, const RosterEntry& person, Heading heading) {
  return {.where = roster.location_of(person.row), .scalar = std::string(roster.cell(person.row, heading))};
}

// Makes a username from as many leading words of a name as are quick to type, joined by dots.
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

// Converts the ICPC's accounts.tsv, which has no header row, to a Roster. The number in a team account's
// username is the id of its team, and goes into the id column if the contest has that team.
Roster roster_of_icpc_accounts(const Contest& contest, std::string_view bytes, const std::string& file) {
  Roster roster{
      .file = file,
      .columns = {{Heading::role, 0}, {Heading::login, 1}, {Heading::password, 2}, {Heading::id, 3}}};
  for (const Yaml& entry : parse_icpc_tsv("accounts", bytes, file)) {
    const std::string number = text_at(entry, "team_number");
    const std::string username = required_value(entry, "username").text();
    const std::string name = text_at(entry, "name");
    const std::string team_id = contest.team(number) != nullptr ? number : "";
    roster.students.push_back(
        {{entry.where.line, {text_at(entry, "type"), username, entry.at("password").text(), team_id}},
         name.empty() ? username : name});
  }
  if (roster.students.empty()) throw UserError({file}, "it lists no account");
  return roster;
}

// Returns whether every cell of the column is empty or a yes-or-no value such as "passed".
bool holds_only_outcomes(const Roster& roster, size_t column) {
  return std::ranges::all_of(roster.students, [&](const RosterEntry& person) {
    return has_item(
        {"", "yes", "no", "y", "n", "x", "true", "false", "0", "1", "pass", "fail", "passed", "failed"},
        lower_case(person.row[column]));
  });
}

// Adjusts the columns if the roster is PC^2's sheet of accounts. There each account is a team of its own, and
// the group column means a region or a division, not a team.
void find_pc2_columns(Roster& roster) {
  const std::vector<std::string>& cells = roster.header.cells;
  const auto name = std::ranges::find(cells, "displayname", compact_name);
  if (name == cells.end() || std::ranges::count(cells, "site", compact_name) == 0) return;
  roster.columns[Heading::name] = static_cast<size_t>(name - cells.begin());
  roster.columns.erase(Heading::group);
  for (RosterEntry& person : roster.students) {
    if (const std::string_view display_name = roster.cell(person.row, Heading::name); !display_name.empty())
      person.name = display_name;
  }
}

// Recognises the headings that only a list of accounts has, such as "pwd" or "team name", and adds a notice
// that names the columns that remain unused.
void find_account_columns(Roster& roster) {
  const std::vector<std::string>& cells = roster.header.cells;
  std::map<Heading, size_t>& columns = roster.columns;
  std::vector<std::string> unused;
  for (size_t column = 0; column < cells.size(); ++column) {
    const std::string heading = compact_name(cells[column]);
    const bool is_unrecognised = heading_of(cells[column]) == Heading::other;
    // A column called "Pass" may instead say who has passed the course.
    const bool is_password_abbreviation = roster.lms == Lms::none &&
                                          has_item({"pass", "pw", "pwd", "passwd", "pin"}, heading) &&
                                          !holds_only_outcomes(roster, column);
    if (is_unrecognised && (is_password_abbreviation || heading.ends_with("password") ||
                            has_item({"passcode", "passphrase", "kennwort"}, heading)))
      columns.emplace(Heading::password, column);
    if (is_unrecognised && has_item({"account", "accountname", "loginname", "handle"}, heading))
      columns.emplace(Heading::login, column);
    // If the sheet also has a column for people's names, the team name says who shares a team.
    const auto person_column = std::ranges::find_if(cells, [](const std::string& cell) {
      return heading_of(cell) == Heading::name && compact_name(cell) != "teamname";
    });
    if (heading == "teamname" && (person_column != cells.end() || columns.contains(Heading::last_name))) {
      columns.emplace(Heading::group, column);
      if (person_column != cells.end() && columns.at(Heading::name) == column) {
        columns[Heading::name] = static_cast<size_t>(person_column - cells.begin());
        for (RosterEntry& person : roster.students) {
          if (const std::string_view name = roster.cell(person.row, Heading::name); !name.empty())
            person.name = name;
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
    roster.notices.push_back(fmt::format(
        "these columns are not used: {}; the recognised columns are name, username, password, team, "
        "organization and role",
        abbreviated_list(unused, 10)));
  if (cells.empty() && std::ranges::any_of(roster.students, [](const RosterEntry& person) {
        return person.row.cells.size() > 2;
      }))
    roster.notices.emplace_back(
        "there is no header, so each row's first cell is taken as a name, and the other cells are not used");
}

// Turns the rows of a roster into new accounts, with the teams and organizations that they need.
class SheetReader {
 public:
  // Says whether the roster's id column holds the ids of teams that the contest already has.
  enum class IdColumn { ignored, team_ids };

  SheetReader(const Contest& contest, Roster roster, IdColumn id_column)
      : contest_(contest), roster_(std::move(roster)), id_column_(id_column) {
    for (const Organization& organization : contest.organizations)
      organization_ids_[organization.name] = organization.id;
    // A person joins an existing team only if the sheet's team column names it, never by their own name.
    for (const Team& team : contest.teams) team_ids_[team.name] = team.id;
  }

  AccountSheet read() && {
    constexpr size_t kMaxRows = 10'000;
    if (roster_.students.size() > kMaxRows) throw UserError({roster_.file}, "it has more than 10,000 rows");
    sheet_.notices = roster_.notices;
    for (size_t index = 0; const std::string& username : usernames_for(roster_))
      add(roster_.students[index++], username);
    if (!existing_usernames_.empty())
      sheet_.notices.push_back("these people already have an account, which is left unchanged: " +
                               abbreviated_list(existing_usernames_, 10));
    return std::move(sheet_);
  }

 private:
  [[nodiscard]] Yaml cell(const RosterEntry& person, Heading heading) const {
    return cell_in(roster_, person, heading);
  }

  Role role_of(const RosterEntry& person) {
    const Yaml role_cell = cell(person, Heading::role);
    const std::string role = lower_case(role_cell.scalar);
    if (has_item({"", "student", "contestant"}, role)) return Role::team;
    if (const std::optional<Role> known = role_named(role)) return *known;
    sheet_.notices.push_back(fmt::format("{}: the role {} is not one of {}, so it is taken as staff",
                                         role_cell.where.text(), quote(role_cell.scalar),
                                         join(kRoles, ", ")));
    return Role::staff;
  }

  // Returns the username for a person. A username that was generated from the name may belong to someone else
  // from an earlier list, and then gets a number, as in `ada.king-2`.
  std::string unique_username(const RosterEntry& person, const std::string& preferred) {
    const bool is_given =
        !cell(person, Heading::login).scalar.empty() || !cell(person, Heading::email).scalar.empty();
    if (is_given) return preferred;
    std::string username = preferred;
    for (int copy = 2;; ++copy) {
      const Account* existing = contest_.account(username);
      if (existing != nullptr) {
        // An account with the same name is taken to be this person's.
        if (existing->name == printable_line(person.name)) return username;
      } else if (username == preferred || numbered_usernames_.insert(username).second) {
        return username;
      }
      username = fmt::format("{}-{}", preferred, copy);
    }
  }

  // Returns the id of the person's organization, which is added to the sheet if it is new. Returns "" if the
  // row names no organization.
  std::string organization_of(const RosterEntry& person) {
    const std::string name = plain_name(cell(person, Heading::organization));
    if (name.empty()) return "";
    const auto [entry, is_new] = organization_ids_.emplace(name, "org-" + hash_of({name}).substr(0, 8));
    if (is_new) sheet_.organizations.push_back({entry->second, name});
    return entry->second;
  }

  // Adds the person's account, and their team if that is new. Skips a person who already has an account. A
  // team that is added after the end of the contest is hidden from the scoreboard.
  void add(const RosterEntry& person, const std::string& username) {
    Account account{unique_username(person, username),
                    plain_name({.where = roster_.location_of(person.row), .scalar = person.name}),
                    role_of(person)};
    if (contest_.account(account.username) != nullptr) return existing_usernames_.push_back(account.username);
    account.password = cell(person, Heading::password).scalar;
    account.team = new_team_id(account.role);
    // In a course, a group is a section or a tutorial and not a team: every student submits alone.
    const std::string team = contest_.is_course ? "" : plain_name(cell(person, Heading::group));
    const std::string id = cell(person, Heading::id).scalar;
    if (id_column_ == IdColumn::team_ids && !id.empty()) {
      account.team = id;
    } else if (account.role == Role::team) {
      const bool is_new = team.empty() || team_ids_.emplace(team, account.team).second;
      if (!is_new) account.team = team_ids_.at(team);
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
  IdColumn id_column_;
  AccountSheet sheet_;
  // The usernames with a number added that have been given out for this sheet.
  std::set<std::string> numbered_usernames_;
  std::vector<std::string> existing_usernames_;
  // The ids of organizations and of teams, keyed by name.
  std::map<std::string, std::string> organization_ids_;
  std::map<std::string, std::string> team_ids_;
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
    return SheetReader(contest, roster_of_icpc_accounts(contest, bytes, file),
                       SheetReader::IdColumn::team_ids)
        .read();
  }
  Roster roster = parse_roster(bytes, file);
  find_account_columns(roster);
  // In a one-column list, a name such as "Team" looks like a heading, and all names above it would be dropped
  // as a title. So a heading that is not on the first line is rejected as ambiguous.
  if (const std::string text = decode_text(bytes); roster.header.cells.size() == 1) {
    const std::vector<std::string_view> lines = split_lines(text);
    const auto header_line = lines.begin() + std::min<ptrdiff_t>(roster.header.line - 1, std::ssize(lines));
    if (std::any_of(lines.begin(), header_line, [](std::string_view line) { return !trim(line).empty(); }))
      throw UserError(
          roster.location_of(roster.header),
          quote(roster.header[0]) +
              " may be a heading or a name; remove the title above it, or put a line 'name' first");
  }
  return SheetReader(contest, std::move(roster), SheetReader::IdColumn::ignored).read();
}

std::vector<std::string> usernames_for(const Roster& roster) {
  std::vector<std::string> usernames;
  std::map<std::string, int> line_by_username;
  std::map<std::string, int> copies;
  for (const RosterEntry& person : roster.students) {
    Yaml login = cell_in(roster, person, Heading::login);
    if (login.scalar.empty()) login = cell_in(roster, person, Heading::email);
    if (!login.scalar.empty()) {
      usernames.push_back(checked_username(login));
      const auto [first, is_new] = line_by_username.emplace(lower_case(usernames.back()), person.row.line);
      if (!is_new)
        login.fail(fmt::format("line {} has the username {} too", first->second, quote(login.scalar)));
      continue;
    }
    const std::string stem = username_from(person.name);
    std::string& username = usernames.emplace_back(stem);
    while (!line_by_username.emplace(username, person.row.line).second)
      username = stem + std::to_string(2 + copies[stem]++);
  }
  return usernames;
}

std::string new_team_id(Role role) {
  return (role == Role::team ? "team-" : "jury-") + random_name().substr(0, 12);
}

}  // namespace judge::contest
