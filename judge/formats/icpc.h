#pragma once

// ICPC/Kattis packages, legacy and 2025-09, with DOMjudge's extras. All functions throw UserError.

#include "judge/formats/package_files.h"

namespace judge {

Problem load_icpc(PackageFiles& files);

namespace icpc {

constexpr size_t kMostNotices = 100;

// A package being read.
struct Reading {
  PackageFiles& files;
  Problem& problem;
  bool modern = false;  // 2025-09 or one of its drafts
  bool scoring = false;
  bool validator_scores = false;
  bool minimizes = false;
  bool custom_validator = false;
  const Yaml* validator_flags = nullptr;

  // Notes the keys of a mapping that are not among these, separated by spaces.
  void pass_over_unknown_keys(const Yaml& mapping, std::string_view known) const;
};

// The settings of a folder of tests, or of one test.
struct Keys {
  const Yaml* own = nullptr;
  std::map<std::string, const Yaml*> all;  // with those that it inherits

  [[nodiscard]] Keys below(const Yaml* more) const;
  // Null for one that is not set, or is set to nothing.
  [[nodiscard]] const Yaml* find(const std::string& key) const;
  [[nodiscard]] const Yaml* find_own(const std::string& key) const;
};

// For a mapping that may be null. Null for a key that is not there, or is set to nothing.
const Yaml* value_of(const Yaml* mapping, std::string_view key);
double number_in(const Yaml& value, double least, double most);
// A list, or words in one text.
Words words_in(const Yaml* value);

// Gives a program the language python2, if the first line of one of its .py files asks for that. In a
// legacy package, code that only Python 2 takes will do too.
void mark_python_2(const Reading& reading, ProgramFile& program);

void read_limits(const Reading& reading, const Yaml* limits);
void read_tests(const Reading& reading);
// `keys` go by group, and `settings` by test.
void add_scoring(const Reading& reading, const std::vector<Keys>& keys,
                 const std::vector<std::shared_ptr<TestSettings>>& settings);
void read_submissions(const Reading& reading);

}  // namespace icpc
}  // namespace judge
