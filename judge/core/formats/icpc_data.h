#pragma once

// Holds the data/ folder of an ICPC package as a tree. The tree is read from the disk, and then completed
// from BAPCtools' generators.yaml. All functions throw UserError.

#include "judge/core/formats/icpc.h"

namespace judge::icpc {

// Returns the extensions of the files that can belong to a test. No extension is a suffix of a later one, so
// the first that matches a file name is the right one.
const Strings& test_extensions();

// The `solution` key of generators.yaml, which names the solution that gives a test's answer.
struct SolverRule {
  // Whether the key is present. Without it, any accepted solution may be used.
  bool is_stated = false;
  // The solution that the key names. It is null if the key is missing or empty.
  std::shared_ptr<const ProgramFile> program;
  // Whether the key is in the rule of a folder or a test, rather than at the top of the file.
  bool is_for_some_tests = false;
};

// The files and settings that share one base name in a folder of data/. An entry with an input is a test. An
// entry without one may still be an example for the statement.
struct DataEntry {
  // The entry's files, keyed by extension, such as ".in".
  std::map<std::string, TestFile> files;
  // The folder NAME.files, whose contents go into the solution's working folder. The path is empty if there
  // is none.
  fs::path extra_files;
  // The settings from generators.yaml that replace the test's .yaml file, or null.
  const Yaml* settings = nullptr;
  // The command that makes the input, if `files` has no ".in".
  std::optional<ScriptedTest> generator;
  // The location of the test's rule in generators.yaml, if it has a rule.
  std::optional<Location> rule;
  SolverRule solver;

  // Returns the file with this extension, or null.
  [[nodiscard]] const TestFile* file(const std::string& extension) const;
  [[nodiscard]] bool has_input() const { return generator || files.contains(".in"); }
};

// The folder data/, or a folder below it.
struct DataFolder {
  // If this is set, it holds the settings from generators.yaml that replace the folder's test_group.yaml. A
  // null pointer means that the folder has no settings, even if that file exists.
  std::optional<const Yaml*> settings;
  // The folder's entries, keyed by their base names.
  std::map<std::string, DataEntry> entries;
  std::map<std::string, DataFolder> folders;
};

// Returns whether the folder of this name in data/ holds tests of the package's validators.
bool is_self_test_folder(const std::string& folder);

// Reads data/ from the disk. Adds a notice about files that look like tests, but are not tests by the
// format's rules.
DataFolder read_data_folder(const IcpcContext& context);

// Adds the tests of generators/generators.yaml that data/ lacks, if the package has that file.
void apply_generators_yaml(const IcpcContext& context, DataFolder& data);

// A test of generators.yaml whose answer is neither stated nor stored.
struct UnansweredTest {
  // The test's index in Problem::tests.
  size_t index = 0;
  Location rule;
  SolverRule solver;
};

// Adds the problem's groups, tests and self-tests. Returns the tests that still need a solution to give their
// answers.
std::vector<UnansweredTest> read_tests(const IcpcContext& context);

// Chooses the program that gives the answer to each of these tests. The problem's solutions must have been
// read.
void choose_solvers(Problem& problem, const std::vector<UnansweredTest>& tests);

// Returns what contestants are shown of a sample, or null if they see just its input and its answer.
std::shared_ptr<const ExampleDisplay> read_display(const IcpcContext& context, const std::string& name,
                                                   const DataEntry& entry);

}  // namespace judge::icpc
