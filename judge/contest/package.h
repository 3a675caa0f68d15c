#pragma once

// An ICPC Contest Package, or just a folder of problems.

#include "judge/contest/events.h"
#include "judge/support/files.h"
#include "judge/support/yaml.h"

namespace judge::contest {

struct ProblemEntry {
  std::string id;
  std::string label;
  std::string name;  // or empty for the problem's own title
  std::string rgb;
  std::string color;
  std::optional<Duration> time_limit;
  std::string path;  // for load_problem()
};

struct ContestPackage {
  fs::path folder;  // empty for the bundled problems
  Settings settings;
  Yaml settings_file{Yaml::Kind::mapping};
  std::vector<ProblemEntry> problems;
  bool lists_problems = false;  // or else they are all that were found
  std::vector<Yaml> languages;  // their ids; none for all that are installed
  std::vector<Organization> organizations;
  std::vector<Organization> groups;
  std::vector<Team> teams;
  std::vector<Account> accounts;
  // Those of a course; each is empty if there is none.
  fs::path policy;
  fs::path roster;
  std::vector<std::string> notices;
};

// Both throw UserError.
ContestPackage load_contest_package(const fs::path& folder);
// One of its JSON files, as the YAML of the same values.
Yaml parse_package_json(std::string_view bytes, const std::string& file);

// Throws UserError unless it is up to 100 bytes, with no space, colon or control character.
std::string checked_username(const Yaml& value);

}  // namespace judge::contest
