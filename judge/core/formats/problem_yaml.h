#pragma once

// Reads the judge's problem files, which docs/setter/problem-files.md describes, and each of their sections.
// All functions throw UserError.

#include "judge/core/formats/package_files.h"
#include "judge/core/input/narrowing.h"
#include "judge/core/problem/problem.h"
#include "judge/core/support/yaml.h"

namespace judge {

// Loads a problem file. If `archive` is not null, the file may not name anything outside that package.
// `kept_generation` is the version of the test generator to use if the file states none.
Problem load_problem_yaml(const fs::path& file, const std::shared_ptr<const Package>& archive = nullptr,
                          std::optional<int> kept_generation = std::nullopt);

// Returns the problem with its tests planned in this generation, unless its file states a generation. The
// file is read again, so call this before changing the problem's tests or seed.
Problem with_generation(const Problem& problem, int generation);

// Adds what this judge keeps in the folder judge/ of another judge's package: saved tests, the description of
// the input, the function, and more solutions.
void add_judge_folder(PackageFiles& files, Problem& problem);

Recursion read_recursion(const Yaml& node);
// Makes solutions use the files that these scalars name instead of the standard streams. Either may be null.
void use_named_files(const Yaml* input, const Yaml* output, Problem& problem);

// Reads the key `function`, and checks that the input has a value for each parameter. `description` is null
// if the problem does not describe its input.
Signature read_function(const Yaml& node, const input::Description* description);
// These functions return the text of a test's `input` or `output` in a problem with a `function`. They also
// accept values that YAML has parsed as lists or mappings.
std::string read_written_arguments(const Yaml& node, const Signature& function);
std::string read_written_result(const Yaml& node, const Signature& function);

// Reads and compiles a description of the input, such as the value of the key `input`.
input::Description read_description(const Yaml& node);
// Reads the ranges of a `with` or `constraints` key. Throws UserError if `description` is null.
input::Narrowing read_narrowing(const Yaml& node, const input::Description* description);

// Reads a program's path, or a mapping with `source`, `language` and any of `more_keys`. This function reads
// `args`, `protocol`, `out_of` and `prefixes` itself, and leaves any other key to the caller.
ProgramFile read_program(const Yaml& node, const Problem& problem, std::vector<std::string> more_keys = {});

// Reads a program's arguments from a list, or from one string with spaces between them.
std::vector<std::string> read_arguments(const Yaml& node);

// Adds the groups and tests of a problem file: its examples, the files in tests/, and the entries of `tests`.
// The problem's input and reference must have been read.
void read_tests(const Yaml& root, Problem& problem);
// Reads the key `answer` of a problem file or of an entry of its `tests`. Returns null if there is no such
// key.
std::shared_ptr<const AnswerCondition> read_answer_condition(const Yaml& parent, const Problem& problem);

// Reads `grader`, `manager`, `output_only` and `passes`. The problem's other programs must have been read.
void read_task_type(const Yaml& root, Problem& problem);
// Gives each test of an output-only task the name of the file in which its output is submitted. The tests
// must have been added.
void name_outputs(Problem& problem);

// Reads what the entries of `tests` say about their groups, such as `points` and `needs`.
class GroupReader {
 public:
  // `entries` is the value of `tests`, and may be null. Both arguments must outlive this object.
  GroupReader(const Yaml* entries, Problem& problem);
  // Applies an entry's settings to its group, which is created if it is new. Returns the group's index.
  size_t read(const Yaml& entry);
  // Resolves `needs`, `includes` and the groups' validators. Call it after all tests have been added.
  void finish();

 private:
  const Yaml* setting(const Yaml& entry, const std::string& key, size_t group);
  [[nodiscard]] std::vector<size_t> groups_named(const std::string& key, size_t group) const;
  [[nodiscard]] std::shared_ptr<TestSettings> settings_for_groups(const std::vector<size_t>& groups) const;
  void add_validators();

  Problem& problem_;
  // The constraints of the groups that read() has not reached yet, keyed by group name.
  std::map<std::string, input::Narrowing> constraints_;
  // The first value that was given to each setting, keyed by the setting's key and the group's index.
  std::map<std::pair<std::string, size_t>, const Yaml*> settings_;
  // The groups' validators, keyed by group index.
  std::multimap<size_t, ProgramFile> validators_;
};

// Returns the index of the group with this name. Throws UserError at the location of `where` if there is
// none.
size_t group_index(const Problem& problem, const Yaml& where, const std::string& name);

// Reads the key `solutions`, and adds each entry's expected results to its known solution. A solution that is
// not known yet is added.
void read_expectations(const Yaml& node, Problem& problem);

// Adds the solutions in the subfolders of `top`. Each is expected to get the verdict that its subfolder is
// named after.
void add_known_solutions(Problem& problem, const fs::path& top);

}  // namespace judge
