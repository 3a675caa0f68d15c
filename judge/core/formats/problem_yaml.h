#pragma once

// The judge's own format, and its sections. All of these throw UserError.

#include "judge/core/formats/package_files.h"
#include "judge/core/input/narrowing.h"
#include "judge/core/problem/problem.h"
#include "judge/core/support/yaml.h"

namespace judge {

// Loads the judge's own format, which docs/problem-files.md describes. Throws UserError.
// With an archive, it can name no file outside that.
Problem load_problem_yaml(const fs::path& file, const std::shared_ptr<const Package>& archive = nullptr,
                          std::optional<int> kept_generation = std::nullopt);

// The problem with its tests planned in this generation, unless its file states one. The file is read again,
// so call this before changing the tests or the seed. Throws UserError.
Problem with_generation(const Problem& problem, int generation);

// Adds to a package what its folder judge/ says in that format: the input, the function, and more solutions.
void add_supplement(PackageFiles& files, Problem& problem);

Recursion read_recursion(const Yaml& node);
// In place of the standard streams. Either may be null.
void use_named_files(const Yaml* input, const Yaml* output, Problem& problem);

// `description` is null if the problem has none.
Signature read_function(const Yaml& node, const input::Description* description);
// A test's input and output as text, also where YAML has read them as lists.
std::string read_written_arguments(const Yaml& node, const Signature& function);
std::string read_written_result(const Yaml& node, const Signature& function);

input::Description read_description(const Yaml& node);
// `description` is null if the problem has none, which is an error.
input::Narrowing read_narrowing(const Yaml& node, const input::Description* description);

// A path, or a mapping with `source`, `language` and any of `more_keys`. Of those it reads `args`,
// `protocol`, `out_of` and `prefixes`. Throws UserError.
ProgramFile read_program(const Yaml& node, const Problem& problem, std::vector<std::string> more_keys = {});

// A program's arguments: a list, or words separated by spaces.
std::vector<std::string> read_arguments(const Yaml& node);

// Adds the groups and tests of a problem file: its examples, the files in tests/, and its plan. The problem's
// input and reference must have been read. Throws UserError.
void read_tests(const Yaml& root, Problem& problem);

// Reads `grader`, `manager`, `output_only` and `passes`. The problem's other programs must have been read.
void read_task_type(const Yaml& root, Problem& problem);
// After its tests have been added.
void name_outputs(Problem& problem);

// What the entries of `tests` say about their groups.
class GroupReader {
 public:
  // The entries may be null. The arguments must outlive it.
  GroupReader(const Yaml* entries, Problem& problem);
  // The index of the entry's group, which is added if it is new.
  size_t read(const Yaml& entry);
  // After all tests have been added.
  void finish();

 private:
  const Yaml* setting(const Yaml& entry, const std::string& key, size_t group);
  [[nodiscard]] std::vector<size_t> groups_named(const std::string& key, size_t group) const;
  void add_validators();

  Problem& problem_;
  std::map<std::string, input::Narrowing> constraints_;  // by the group's name
  std::map<std::pair<std::string, size_t>, const Yaml*> settings_;
  std::multimap<size_t, ProgramFile> validators_;
};

size_t group_called(const Problem& problem, const Yaml& where, const std::string& name);

// Adds what `solutions` expects to the solutions that are known, and those that are not yet.
void read_expectations(const Yaml& node, Problem& problem);

// Adds the solutions in the folders of `top`, each expected to get the verdict of its folder.
void add_known_solutions(Problem& problem, const fs::path& top);

}  // namespace judge
