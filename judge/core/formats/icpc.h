#pragma once

// Reads packages in the ICPC (Kattis) format, with the additions of the contest systems DOMjudge and PC^2.
// All functions throw UserError.
//
// A package has its settings in problem.yaml, its tests in data/sample and data/secret, its solutions in
// submissions/, and its input and output validators in folders of their own. An output validator is what this
// judge calls a checker or an interactor. The format has two versions, called "legacy" and "2025-09". This
// code calls 2025-09 and its drafts "modern". docs/setter/package-formats.md describes what is supported.

#include "judge/core/formats/package_files.h"

namespace judge {

Problem load_icpc(PackageFiles& files);

namespace icpc {

// No more notices about unknown keys or flags are added once a problem has this many.
constexpr size_t kMaxNotices = 100;

// The keys that PC^2 adds to problem.yaml.
constexpr const char* kPc2Keys =
    "title input validator timeout max-output-size-K memory-limit-in-Meg datafile answerfile groups "
    "hideProblem "
    "load-data-files judging-type computer-judged manual-review send-prelim-judgement input_validator "
    "stop-on-first-failed-test-case showOutputWindow showCompare showValidationResults sandbox-type "
    "sandbox-program-name sandbox-command-line";

// The state shared by the functions that read one ICPC package, including what its problem.yaml says.
struct IcpcContext {
  PackageFiles& files;
  Problem& problem;
  // Whether the package's version is 2025-09 or one of its drafts, rather than legacy.
  bool modern = false;
  // Whether the problem's type is `scoring`, rather than pass-fail.
  bool scoring = false;
  // Whether the output validator reports a score for each test (`validation: custom score`).
  bool validator_scores = false;
  // Whether a lower score is better (`objective: min`).
  bool minimizes = false;
  // Whether the package's output validator is used instead of the format's default one.
  bool custom_validator = false;
  // Whether the .ans files are valid outputs. If not, they hold data for the output validator.
  bool answers_are_outputs = true;
  // The output validator's arguments from problem.yaml, or null.
  const Yaml* validator_flags = nullptr;
  // The settings that problem.yaml gives to every test.
  TestSettings base_settings;

  // Calls reject_misspelt_keys(), and then adds a notice for each remaining unknown key.
  void check_keys(const Yaml& mapping, std::string_view judging_keys, std::string_view other_keys) const;
};

// The YAML settings of a folder of tests or of one test, together with those inherited from the folders
// above.
struct InheritedSettings {
  // The mapping that the folder or test states itself, or null.
  const Yaml* local = nullptr;
  // The value of each inheritable key, from the nearest level that states the key.
  std::map<std::string, const Yaml*> effective;

  // Returns the settings of a subfolder or test that states this mapping, which may be null.
  [[nodiscard]] InheritedSettings for_child(const Yaml* mapping) const;
  // Returns the key's stated or inherited value, or null if the key is missing or its value is YAML's null.
  [[nodiscard]] const Yaml* find(const std::string& key) const;
  // Works like find(), but ignores inherited values.
  [[nodiscard]] const Yaml* find_local(const std::string& key) const;
};

// Returns whether the value is YAML's null, which is written as `null`, `~` or nothing.
bool is_null(const Yaml& value);
// Returns the mapping's value for the key. Returns null if `mapping` is null, the key is missing, or the
// value is YAML's null.
const Yaml* value_of(const Yaml* mapping, std::string_view key);
// Reads a decimal number, which must be in the range from `min` to `max`.
double read_number(const Yaml& value, double min, double max);
// Reads a list of strings, or splits a single string at whitespace. Returns an empty list if `value` is null.
Strings read_words(const Yaml* value);

// Sets a program's language to python2 if the #! line of one of its .py files asks for Python 2. In a legacy
// package, it also does so if such a file has code that only Python 2 accepts.
void mark_python_2(const IcpcContext& context, ProgramFile& program);

// Reads the keys that PC^2 adds to problem.yaml, except for its limits. `kinds` holds the words of the keys
// `type` and `validation`, and gets "custom" if PC^2's keys ask for a custom output validator.
void read_pc2_keys(IcpcContext& context, const Yaml* root, Strings& kinds);
// Reads the limits from problem.yaml (`root`, which may be null), and from DOMjudge's files. The tests must
// have been read, because the default output limit depends on their answers.
void read_limits(const IcpcContext& context, const Yaml* root);
// Sets the scoring rules of each group and the points of each test. `keys` has one entry for each group, and
// `settings` has one for each test.
void add_scoring(const IcpcContext& context, const std::vector<InheritedSettings>& keys,
                 const std::vector<std::shared_ptr<TestSettings>>& settings);
// Adds the programs in submissions/ as known solutions, with the results that they should get.
void read_submissions(const IcpcContext& context);

}  // namespace icpc
}  // namespace judge
