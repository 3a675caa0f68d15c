#pragma once

// ICPC/Kattis packages, legacy and 2025-09, with DOMjudge's extras. All functions throw UserError.

#include "judge/core/formats/package_files.h"

namespace judge {

Problem load_icpc(PackageFiles& files);

namespace icpc {

constexpr size_t kMaxNotices = 100;

// The keys that PC^2 adds to problem.yaml.
constexpr const char* kPc2Keys =
    "title input validator timeout max-output-size-K memory-limit-in-Meg datafile answerfile groups "
    "hideProblem "
    "load-data-files judging-type computer-judged manual-review send-prelim-judgement input_validator "
    "stop-on-first-failed-test-case showOutputWindow showCompare showValidationResults sandbox-type "
    "sandbox-program-name sandbox-command-line";

// A package being read.
struct IcpcContext {
  PackageFiles& files;
  Problem& problem;
  bool modern = false;  // 2025-09 or one of its drafts
  bool scoring = false;
  bool validator_scores = false;
  bool minimizes = false;
  bool custom_validator = false;
  bool answers_are_outputs = true;  // false if the .ans files hold data for the output validator
  const Yaml* validator_flags = nullptr;
  TestSettings usual_settings;  // what problem.yaml sets for every test

  // As refuse_misspelt_keys(), and leaves a notice for any other unknown key.
  void check_keys(const Yaml& mapping, std::string_view significant, std::string_view others) const;
};

// The settings of a folder of tests, or of one test.
struct InheritedSettings {
  const Yaml* own = nullptr;
  std::map<std::string, const Yaml*> all;  // with those that it inherits

  [[nodiscard]] InheritedSettings below(const Yaml* more) const;
  // Null for one that is not set, or is set to nothing.
  [[nodiscard]] const Yaml* find(const std::string& key) const;
  [[nodiscard]] const Yaml* find_own(const std::string& key) const;
};

// Whether the value is YAML's null, which can also be written as nothing.
bool is_null(const Yaml& value);
// For a mapping that may be null. Null for a key that is not there, or is set to nothing.
const Yaml* value_of(const Yaml* mapping, std::string_view key);
double number_in(const Yaml& value, double least, double most);
// A list, or words in one text.
Strings words_in(const Yaml* value);

// Gives a program the language python2, if the first line of one of its .py files asks for that. In a
// legacy package, code that only Python 2 takes will do too.
void mark_python_2(const IcpcContext& reading, ProgramFile& program);

// The keys that PC^2 adds to problem.yaml, but for its limits. `kinds` are the words of `type` and
// `validation`.
void read_pc2_keys(IcpcContext& reading, const Yaml* root, Strings& kinds);
// The tests must have been read.
void read_limits(const IcpcContext& reading, const Yaml* root);
// `keys` go by group, and `settings` by test.
void add_scoring(const IcpcContext& reading, const std::vector<InheritedSettings>& keys,
                 const std::vector<std::shared_ptr<TestSettings>>& settings);
void read_submissions(const IcpcContext& reading);

}  // namespace icpc
}  // namespace judge
