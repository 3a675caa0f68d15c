#pragma once

// Loads what `judge serve` serves: an ICPC Contest Package, or just a folder of problems.

#include "judge/commands/serve/contest/events.h"
#include "judge/commands/serve/contest/rules.h"
#include "judge/core/problem/problem.h"
#include "judge/core/sandbox/workspace.h"
#include "judge/core/support/files.h"
#include "judge/core/support/yaml.h"

namespace judge::contest {

// A problem as the contest lists it: how it is presented, where its files are, and the limits that the
// contest sets.
struct ProblemEntry {
  std::string id;
  std::string label;
  // The name to show. If it is empty, the problem's own title is used.
  std::string name;
  std::string rgb;
  std::string color;
  // The time limit that replaces the problem's own.
  std::optional<Duration> time_limit;
  // The path to pass to load_problem().
  std::string path;
  // Limits that replace the problem's own, if they are set.
  std::optional<Size> memory_limit;
  std::optional<Size> output_limit;
  std::optional<Size> code_limit;
  // Files for contestants that lie outside the problem's own package. A listed file may turn out not to
  // exist.
  std::vector<fs::path> statements;
  std::vector<fs::path> attachments;
  // Whether the problem lies in a temporary folder, because it was unpacked from the contest's zip.
  bool is_temporary = false;
};

// A language that a package offers. Either its id or its name may be empty.
struct ListedLanguage {
  std::string id;
  std::string name;
  Location where;

  // Returns the judge's language that this entry stands for, ignoring any version number. Returns null if the
  // judge has no such language.
  [[nodiscard]] const Language* find_in(const LanguageTable& table) const;
};

// Everything that was read from a contest's folder or zip.
struct ContestPackage {
  // The package's folder. It is empty when the bundled problems are served.
  fs::path folder;
  // The temporary workspace that contains `folder`, if the package was unpacked from a zip.
  std::shared_ptr<Workspace> unpacked;
  Settings settings;
  ContestRules rules;
  // The contents of contest.yaml, translated to the judge's keys.
  Yaml settings_file{Yaml::Kind::mapping};
  std::vector<ProblemEntry> problems;
  // Whether a file lists the problems. Otherwise `problems` has every problem that was found in the folder.
  bool lists_problems = false;
  // The languages to offer. If the list is empty, every installed language is offered.
  std::vector<ListedLanguage> languages;
  std::vector<Organization> organizations;
  std::vector<Organization> groups;
  std::vector<Team> teams;
  std::vector<Account> accounts;
  // The paths of a course's grading policy and roster. Each is empty if the package has no such file.
  fs::path policy;
  fs::path roster;
  // Remarks for whoever runs the server, such as which files were ignored.
  std::vector<std::string> notices;
};

// Loads an entry's problem, and applies the entry's limits on output and code size. Throws UserError.
Problem load_entry(const ProblemEntry& entry);

// Loads a package from a folder, a zip of a folder, or a single problem. An empty path gives the bundled
// problems. Throws UserError.
ContestPackage load_contest_package(const fs::path& path);

// Returns the value as a username. Throws UserError unless it has 1 to 100 bytes, with no space, colon or
// control character.
std::string checked_username(const Yaml& value);

}  // namespace judge::contest
