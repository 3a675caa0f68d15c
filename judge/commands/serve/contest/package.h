#pragma once

// An ICPC Contest Package, or just a folder of problems.

#include "judge/commands/serve/contest/events.h"
#include "judge/commands/serve/contest/rules.h"
#include "judge/core/problem/problem.h"
#include "judge/core/sandbox/workspace.h"
#include "judge/core/support/files.h"
#include "judge/core/support/yaml.h"

namespace judge::contest {

struct ProblemEntry {
  std::string id;
  std::string label;
  std::string name;  // or empty for the problem's own title
  std::string rgb;
  std::string color;
  std::optional<Duration> time_limit;
  std::string path;  // for load_problem()
  // Like the time limit, each replaces the problem's own.
  std::optional<Size> memory_limit;
  std::optional<Size> output_limit;
  std::optional<Size> code_limit;
  // Files for contestants that lie outside the problem's own package. One that is referred to may be missing.
  std::vector<fs::path> statements;
  std::vector<fs::path> attachments;
  bool is_temporary = false;  // as it was unpacked from the contest's zip
};

// A language that a package offers. Either its id or its name may be empty.
struct ListedLanguage {
  std::string id;
  std::string name;
  Location where;

  // The judge's language that it stands for, whatever version it names. Null if there is none.
  [[nodiscard]] const Language* find_in(const LanguageTable& table) const;
};

struct ContestPackage {
  fs::path folder;                      // empty for the bundled problems
  std::shared_ptr<Workspace> unpacked;  // holds the folder, if that comes from a zip
  Settings settings;
  ContestRules rules;
  Yaml settings_file{Yaml::Kind::mapping};
  std::vector<ProblemEntry> problems;
  bool lists_problems = false;            // or else they are all that were found
  std::vector<ListedLanguage> languages;  // none for all that are installed
  std::vector<Organization> organizations;
  std::vector<Organization> groups;
  std::vector<Team> teams;
  std::vector<Account> accounts;
  // Those of a course; each is empty if there is none.
  fs::path policy;
  fs::path roster;
  std::vector<std::string> notices;
};

// Loads it with the entry's limits on output and code. Throws UserError.
Problem load_entry(const ProblemEntry& entry);

// From a folder, a zip of one, or a single problem. Throws UserError.
ContestPackage load_contest_package(const fs::path& given);

// Throws UserError unless it is up to 100 bytes, with no space, colon or control character.
std::string checked_username(const Yaml& value);

}  // namespace judge::contest
