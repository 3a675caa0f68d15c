#pragma once

// The data/ folder of an ICPC package as a tree. It is read from the disk, and then completed from BAPCtools'
// generators.yaml. All functions throw UserError.

#include "judge/core/formats/icpc.h"

namespace judge::icpc {

// The extensions of the files that can belong to a test. None is the end of a later one.
const Strings& test_extensions();

// The solution that generators.yaml names to give a test's answer.
struct SolverRule {
  bool is_stated = false;                      // otherwise any accepted solution will do
  std::shared_ptr<const ProgramFile> program;  // null if the rule says that there is none
  bool is_for_some_tests = false;  // it is named for a folder or a test, and not for the whole problem
};

// What is known of one test. An entry without an input is no test, but may be an example for the statement.
struct DataEntry {
  std::map<std::string, TestFile> files;  // by extension, such as ".in"
  fs::path extra_files;                   // its .files folder, if it has one
  const Yaml* settings = nullptr;         // from generators.yaml, in place of a .yaml file
  std::optional<ScriptedTest> generator;  // makes the input, if `files` has none
  std::optional<Location> rule;           // its place in generators.yaml, if it has one
  SolverRule solver;

  [[nodiscard]] const TestFile* file(const std::string& extension) const;
  [[nodiscard]] bool has_input() const { return generator || files.contains(".in"); }
};

struct DataFolder {
  // From generators.yaml, in place of test_group.yaml. It holds null if that file is to be taken as absent.
  std::optional<const Yaml*> settings;
  std::map<std::string, DataEntry> entries;  // by their names within the folder
  std::map<std::string, DataFolder> folders;
};

// The folders of data/ that hold tests of the package's validators.
bool holds_self_tests(const std::string& folder);

// Leaves a notice if some files look like tests but are none by the format's rules.
DataFolder read_data_folder(const IcpcContext& reading);

// Adds the tests of generators/generators.yaml that data/ lacks, if the package has that file.
void apply_generators_yaml(const IcpcContext& reading, DataFolder& data);

// A test of generators.yaml whose answer is neither stated nor stored.
struct UnansweredTest {
  size_t index = 0;  // among the problem's tests
  Location rule;
  SolverRule solver;
};

// Adds the problem's groups, tests and self-tests.
std::vector<UnansweredTest> read_tests(const IcpcContext& reading);

// Decides where the answers of these tests come from. The problem's solutions must have been read.
void choose_solvers(Problem& problem, const std::vector<UnansweredTest>& tests);

// What contestants are shown of a sample; null if that is just its input and its answer.
std::shared_ptr<const ExampleDisplay> read_display(const IcpcContext& reading, const std::string& name,
                                                   const DataEntry& entry);

}  // namespace judge::icpc
