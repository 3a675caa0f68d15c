#pragma once

// Reads contest.yaml, in the dialects of the ICPC's specification, DOMjudge, PC^2, BAPCtools and CMS.

#include "judge/commands/serve/contest/package.h"
#include "judge/commands/serve/contest/package_folder.h"

namespace judge::contest {

// Reads the settings and rules into `package`. Returns the whole file, with PC^2's system files merged in and
// with CMS's lists under the keys `problems` and `users`. Throws UserError if the file is invalid, or has an
// unsupported key that would change results or what contestants may do.
Yaml read_contest_file(PackageFolder& folder, ContestPackage& package);

// A key with which another contest system turns on a feature that the judge does not support.
struct UnsupportedKey {
  std::string key;
  // The value that leaves the feature off, and so is accepted: "true", "false" or a number. It is empty if
  // every value is rejected.
  std::string allowed_value;
  // The feature, in words that complete "the judge does not support ...".
  std::string feature;
};
// Throws UserError if the mapping gives one of `keys` a value other than its `allowed_value`.
void refuse_unsupported(const Yaml& mapping, const std::vector<UnsupportedKey>& keys);

// Throws UserError if `key` looks like a misspelling of one of the `known` keys.
void refuse_misspelling(const Yaml& key, const std::vector<std::string>& known);

}  // namespace judge::contest
