#include "judge/contest/package.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "judge/contest/settings.h"
#include "judge/formats/load.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::contest {
namespace {

constexpr size_t kMostProblems = 200;
constexpr size_t kMostEntries = 50'000;

// What lies deeper is of no use here.
Yaml yaml_of(const nlohmann::json& json, const Location& where, int depth) {
  Yaml yaml{.where = where, .quoted = json.is_string()};
  if (json.is_primitive()) {
    yaml.scalar = json.is_string() ? json.get<std::string>() : json.dump();
    return yaml;
  }
  yaml.kind = json.is_array() ? Yaml::Kind::list : Yaml::Kind::mapping;
  if (json.size() > kMostEntries) yaml.fail("it has more than 50,000 entries");
  for (auto each = json.begin(); each != json.end() && depth < 3; ++each) {
    const bool is_entry = depth == 0 && json.is_array();
    Yaml value = yaml_of(
        *each, is_entry ? Location{fmt::format("{}, entry {}", where.file, yaml.children.size() + 1)} : where,
        depth + 1);
    if (json.is_array()) {
      yaml.children.push_back(std::move(value));
    } else {
      yaml.members.push_back({{.where = where, .scalar = each.key()}, std::move(value)});
    }
  }
  return yaml;
}

std::string text_at(const Yaml& entry, std::string_view key) {
  const Yaml* value = value_of(entry, key);
  return value != nullptr ? plain_name(*value) : "";
}

const Yaml& required(const Yaml& entry, std::string_view key, std::string_view older_key = "") {
  const Yaml* value = value_of(entry, key);
  if (value == nullptr) value = value_of(entry, older_key);
  if (value == nullptr) entry.fail(fmt::format("the key '{}' is missing", key));
  return *value;
}

// A to Z, then AA.
std::string label_for(size_t index) {
  return (index >= 26 ? label_for(index / 26 - 1) : "") + static_cast<char>('A' + index % 26);
}

class PackageReader {
 public:
  explicit PackageReader(const fs::path& folder) : package_{folder} {}

  ContestPackage read() && {
    if (package_.folder.empty()) {
      for (const std::string& name : bundled_problem_names()) add_found(bundled_problem_file(name));
      return std::move(package_);
    }
    if (!is_there(package_.folder)) throw UserError({package_.folder}, "there is no such folder");
    package_.policy = find({"policy.yaml", "policy.yml"});
    package_.roster = find({"roster.csv"});
    read_settings();
    read_problems();
    for (const Yaml& entry : entries_in("languages")) package_.languages.push_back(required(entry, "id"));
    package_.organizations = organizations_in("organizations");
    package_.groups = organizations_in("groups");
    for (const Yaml& entry : entries_in("teams")) add_team(entry);
    for (const Yaml& entry : entries_in("accounts")) add_account(entry);
    if (const fs::path old = find({"teams.tsv", "accounts.tsv"}); !old.empty())
      package_.notices.push_back(old.native() + " is not read; teams.json and accounts.yaml are");
    return std::move(package_);
  }

 private:
  // In any letter case. Empty if there is none.
  [[nodiscard]] fs::path find(const std::vector<std::string>& names) const {
    const std::vector<std::string> present = visible_names(package_.folder);
    for (const std::string& name : names) {
      const auto found = std::ranges::find(present, name, lower_case);
      if (found != present.end()) return package_.folder / *found;
    }
    return {};
  }

  [[nodiscard]] std::optional<Yaml> load(const std::string& stem) const {
    const fs::path file = find({stem + ".yaml", stem + ".yml", stem + ".json"});
    if (file.empty()) return std::nullopt;
    return lower_case(file.extension().native()) == ".json"
               ? parse_package_json(read_file(file, mib(16)), file)
               : load_yaml(file);
  }

  [[nodiscard]] std::vector<Yaml> entries_in(const std::string& stem) const {
    const std::optional<Yaml> file = load(stem);
    if (!file) return {};
    const Yaml* wrapped = file->is_mapping() ? value_of(*file, stem) : nullptr;
    return (wrapped != nullptr ? *wrapped : *file).items();
  }

  // Throws if another of its kind has it.
  void claim(const std::string& kind, const Yaml& name) {
    if (!claimed_.emplace(kind, kind == "account" ? lower_case(name.text()) : name.text()).second)
      name.fail(fmt::format("there is already {} {} {}", contains("ao", kind.substr(0, 1)) ? "an" : "a", kind,
                            quote(name.text())));
  }

  void read_settings() {
    Settings& settings = package_.settings;
    settings.name = printable_line(real_path(package_.folder).filename().native());
    settings.is_scored = !package_.policy.empty();
    const std::optional<Yaml> file = load("contest");
    if (!file) return;
    // It would open the problems to everyone.
    if (file->entries().empty()) throw UserError({file->where.file}, "it is empty; for practice, remove it");
    std::vector<std::string> ignored;
    for (const Yaml& key : change_settings(settings, *file)) ignored.push_back(quote(key.text()));
    if (value_of(*file, "name") == nullptr && !settings.formal_name.empty())
      settings.name = settings.formal_name;
    if (!ignored.empty())
      package_.notices.push_back(file->where.file +
                                 ": these keys have no effect here: " + first_few(ignored, 10));
    settings.file = values_in(package_.settings_file = *file);
  }

  void add_found(const fs::path& path) {
    constexpr size_t kLongestStem = 30;
    fs::path named = real_path(path);
    if (named.stem() == "problem") named = named.parent_path();
    std::string stem = (is_folder(named) ? named.filename() : named.stem()).native().substr(0, kLongestStem);
    std::ranges::replace_if(
        stem, [](char c) { return !is_word_character(c); }, '-');
    const std::string label = label_for(package_.problems.size());
    if (!is_api_id(stem)) stem = label;
    std::string id = stem;
    for (int copy = 2; !claimed_.emplace("problem", id).second; ++copy) id = fmt::format("{}-{}", stem, copy);
    package_.problems.push_back({.id = id, .label = label, .path = path});
  }

  void add_listed(const Yaml& entry) {
    const Yaml& id = required(entry, "id", "short_name");
    claim("problem", id);
    ProblemEntry problem{api_id(id), text_at(entry, "label"), text_at(entry, "name"), text_at(entry, "rgb"),
                         text_at(entry, "color")};
    if (problem.label.empty()) problem.label = text_at(entry, "letter");
    if (problem.label.empty()) problem.label = label_for(package_.problems.size());
    claim("label", {.where = entry.where, .scalar = problem.label});
    if (!problem.rgb.empty() && !problem.rgb.starts_with('#')) problem.rgb.insert(0, "#");
    if (!problem.rgb.empty() &&
        ((problem.rgb.size() != 4 && problem.rgb.size() != 7) ||
         problem.rgb.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos))
      required(entry, "rgb").fail("expected a colour such as '#ff8800', found " + quote(problem.rgb));
    if (const Yaml* limit = value_of(entry, "time_limit"))
      problem.time_limit = limit->duration(ProblemLimits::kLeastTime, ProblemLimits::kMostTime);
    for (const fs::path& top : {package_.folder, package_.folder / "problems"}) {
      for (const char* ending : {".yaml", ".zip", ""}) {
        if (is_there(top / (problem.id + ending))) problem.path = top / (problem.id + ending);
      }
    }
    if (problem.path.empty()) id.fail("there is no " + (package_.folder / "problems" / problem.id).native());
    package_.problems.push_back(std::move(problem));
  }

  void read_problems() {
    std::vector<Yaml> listed = entries_in("problems");
    std::ranges::stable_sort(listed, {}, [](const Yaml& entry) {
      const Yaml* ordinal = value_of(entry, "ordinal");
      return ordinal != nullptr ? ordinal->integer(INT32_MIN, INT32_MAX) : 0;
    });
    for (const Yaml& entry : listed) add_listed(entry);
    package_.lists_problems = !listed.empty();
    const fs::path below = package_.folder / "problems";
    if (listed.empty()) {
      for (const std::string& path : find_problems(is_folder(below) ? below : package_.folder))
        add_found(path);
    }
    if (package_.problems.size() > kMostProblems)
      throw UserError({package_.folder}, "more than 200 problems are too many for one scoreboard");
  }

  std::vector<Organization> organizations_in(const std::string& stem) {
    std::vector<Organization> all;
    for (const Yaml& entry : entries_in(stem)) {
      claim(stem.substr(0, stem.size() - 1), required(entry, "id"));
      all.push_back({api_id(required(entry, "id")), plain_name(required(entry, "name", "id")),
                     text_at(entry, "formal_name"), text_at(entry, "icpc_id")});
    }
    return all;
  }

  void add_team(const Yaml& entry) {
    claim("team", required(entry, "id"));
    Team team{api_id(required(entry, "id")), plain_name(required(entry, "name", "display_name")),
              text_at(entry, "label"), text_at(entry, "display_name"), text_at(entry, "icpc_id")};
    // The API's references must lead somewhere.
    if (const Yaml* id = value_of(entry, "organization_id")) {
      team.organization = api_id(*id);
      if (claimed_.emplace("organization", id->text()).second)
        package_.organizations.push_back({id->text(), id->text()});
    }
    const Yaml* groups = value_of(entry, "group_ids");
    for (const std::string& id : groups != nullptr ? groups->texts() : std::vector<std::string>()) {
      if (!lists(team.groups, id)) team.groups.push_back(api_id({.where = groups->where, .scalar = id}));
      if (claimed_.emplace("group", id).second) package_.groups.push_back({id, id});
    }
    if (const Yaml* hidden = value_of(entry, "hidden")) team.is_hidden = hidden->boolean();
    package_.teams.push_back(std::move(team));
    has_teams_ = true;
  }

  void add_account(const Yaml& entry) {
    const Yaml& username = required(entry, "username", "id");
    claim("account", username);
    Account account{
        .username = checked_username(username), .name = text_at(entry, "name"), .is_packaged = true};
    if (const Yaml* password = value_of(entry, "password")) account.password = password->text();
    if (account.password.empty())
      package_.notices.push_back(fmt::format("{}: {} has no password, and cannot sign in", entry.where.text(),
                                             quote(account.username)));
    if (const Yaml* type = value_of(entry, "type")) {
      const Yaml lower{.where = type->where, .scalar = lower_case(type->text())};
      account.role =
          static_cast<Role>(std::ranges::find(kRoles, lower.one_of("type", kRoles)) - kRoles.begin());
    }
    const Yaml* team = value_of(entry, "team_id");
    account.team = team != nullptr               ? api_id(*team)
                   : account.role != Role::team  ? "jury-" + hash_of({account.username}).substr(0, 8)
                   : is_api_id(account.username) ? account.username
                                                 : "team-" + hash_of({account.username}).substr(0, 8);
    if (account.role == Role::team && claimed_.emplace("team", account.team).second) {
      if (has_teams_ && team != nullptr) team->fail("there is no team " + quote(account.team));
      package_.teams.push_back({account.team, account.name.empty() ? account.username : account.name});
    }
    package_.accounts.push_back(std::move(account));
  }

  ContestPackage package_;
  std::set<std::pair<std::string, std::string>> claimed_;  // names, with their kinds
  bool has_teams_ = false;
};

}  // namespace

Yaml parse_package_json(std::string_view bytes, const std::string& file) try {
  return yaml_of(nlohmann::json::parse(decode_text(bytes)), {file}, 0);
} catch (const nlohmann::json::exception& error) {
  const std::string_view message = error.what();
  throw UserError({file}, message.substr(message.find(']') + 2));
}

std::string checked_username(const Yaml& value) {
  constexpr size_t kLongest = 100;
  const std::string_view name = trim(value.text());
  if (name.empty() || name.size() > kLongest || name.find_first_of(" :") != std::string::npos ||
      printable_line(name) != name)
    value.fail(quote(name) + " is no username: that takes 1 to 100 characters, with no space or colon");
  return std::string(name);
}

ContestPackage load_contest_package(const fs::path& folder) { return PackageReader(folder).read(); }

}  // namespace judge::contest
