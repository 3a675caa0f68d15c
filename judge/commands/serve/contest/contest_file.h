#pragma once

// contest.yaml, in the forms of the ICPC's specification, DOMjudge, PC^2, BAPCtools and CMS.

#include "judge/commands/serve/contest/package.h"
#include "judge/commands/serve/contest/package_folder.h"

namespace judge::contest {

// Reads the package's settings and rules. Returns the whole file, with PC^2's system files merged into it,
// and with CMS's lists under the keys `problems` and `users`. Throws UserError, also for a key that would
// change results or what contestants may do, and that the judge cannot follow.
Yaml read_contest_file(PackageFolder& folder, ContestPackage& package);

// A key of another system that the judge cannot follow, unless it has a harmless value.
struct UnsupportedKey {
  std::string key;
  std::string harmless;  // "true", "false" or a number; empty if any value matters
  std::string meaning;
};
// Throws UserError if the mapping gives one of them another value.
void refuse_unsupported(const Yaml& mapping, const std::vector<UnsupportedKey>& keys);

// Throws UserError if the key is a likely misspelling of one of these.
void refuse_misspelling(const Yaml& key, const std::vector<std::string>& known);

}  // namespace judge::contest
