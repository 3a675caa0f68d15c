#pragma once

#include <variant>

#include "judge/core/generate/style.h"
#include "judge/core/input/narrowing.h"
#include "judge/core/problem/answer_condition.h"
#include "judge/core/problem/expectation.h"
#include "judge/core/problem/program_file.h"

namespace judge {

constexpr size_t kMaxTests = 100'000;
constexpr size_t kMaxGroups = 200;
// The names of a problem file's built-in groups: for its examples, for the files in tests/, and for the
// entries that name no group.
constexpr const char* kExampleGroup = "examples";
constexpr const char* kSavedGroup = "saved";
constexpr const char* kMainGroup = "main";

// A group's place in a tree of groups, and how its score follows from those of its tests and subgroups.
struct GroupNesting {
  // How the results of the group's members (its tests and subgroups) give its score. The first four rules
  // combine the members' scores. `all_or_nothing` multiplies the group's points by the lowest credit of a
  // member, and `share` multiplies them by the mean credit.
  enum class Rule { sum, average, min, max, all_or_nothing, share };
  // When the group counts as passed: if all its members pass, if any member passes, or always.
  enum class Passes { if_all, if_any, always };

  // The index of the parent group. Group 0 is the root.
  size_t parent = 0;
  Rule rule = Rule::sum;
  Passes passes = Passes::if_all;
  // Whether judging the group stops at the first test or subgroup that does not pass.
  bool stops_at_failure = false;
  // Whether the group keeps its score even if it does not pass.
  bool keeps_score_on_failure = false;
  // Whether the group's result counts towards its parent's.
  bool counts_for_parent = true;
  // The group's maximum score, if the package states one. It is infinity if the score is unbounded.
  std::optional<double> max_score;
  // The upper end of a legacy ICPC group's `range`. Only `judge validate` checks the score against it.
  std::optional<double> declared_max;
  // Whether the verdict that the group passes on to its parent is its first failure instead of its worst.
  bool reports_first_error = false;
  // The arguments for the problem's group grader. If they are set, that grader replaces `rule` and `passes`.
  std::optional<Strings> grader_flags;
};

// A set of tests that are scored together. A group that has points is a subtask.
struct Group {
  std::string name;
  double points = 0;
  // Whether each test earns a share of the points, instead of the group being all or nothing.
  bool scores_each_test = false;
  // The indices of the groups that must pass in full for this group to score, including indirect ones.
  std::vector<size_t> needs;
  // The group's place in a tree of groups. Either every group of a problem has a nesting, or none does.
  std::optional<GroupNesting> nesting;
  // Whether the credits of the group's tests are multiplied instead of taking the lowest (CMS's GroupMul).
  bool multiplies_credits = false;
  // The ranges that every test of the group must stay within, or null if there are none.
  std::shared_ptr<const input::Narrowing> constraints;
  // Markdown for the group's row in the statement's table of subtasks.
  std::string description;
  // Whether the problem has a validator for just this group's tests.
  bool has_validator = false;
  // The threshold of CMS's GroupThreshold score type. A test with TestPoints::Scores::measured passes for
  // this group if the checker's score is above zero and at most the threshold.
  std::optional<double> threshold;
};

// Returns whether any of the groups is worth points.
bool has_points(const std::vector<Group>& groups);

// A test whose input is written out in a problem file or in another YAML file.
struct WrittenTest {
  std::string input;
  Location input_start;
  // Whether the input is a YAML block scalar, so that each of its lines is a line of the file.
  bool input_is_block = false;
  std::optional<std::string> output;
  Location output_start;
  std::string note;

  // Converts a line and column of the input to a location in the YAML file, as closely as that is possible.
  [[nodiscard]] Location location_of(int line, int column) const;
};

// A test whose input is a file on disk.
struct StoredTest {
  fs::path input;
  std::optional<fs::path> answer;
};

// A test that the judge generates from the description of the input.
struct GeneratedTest {
  // The narrowing is shared by all tests of one `tests` entry. Tests that share it are kept different from
  // each other where that is possible.
  std::shared_ptr<const input::Narrowing> narrowing;
  input::Style style;
  // The seed of a saved recipe. Without one, the seed is derived from the test's name.
  std::optional<uint64_t> seed;
  // The entry's condition on the answers of its tests, or null.
  std::shared_ptr<const AnswerCondition> answer;
  // The number of tests that follow this one in its entry.
  size_t later_tests = 0;
};

// The exclusive upper bound of the seeds that BAPCtools gives to generators.
constexpr uint32_t kBapctoolsSeeds = uint32_t{1} << 31U;
// A BAPCtools generator may write its test to files with this stem, such as testcase.in, instead of printing
// it.
constexpr const char* kBapctoolsTestName = "testcase";

// The settings for running a generator in the way that BAPCtools does.
struct BapctoolsRun {
  // The value of "{seed}" in the first attempt. Each further attempt adds 1.
  uint32_t seed = 0;
  // How many times the generator is run before its failure is final.
  size_t attempts = 1;
  // Whether the generator has to write testcase.ans, because no solution can give the answer.
  bool must_write_answer = false;
};

// A test whose input is made by one of the problem's generator programs.
struct ScriptedTest {
  ProgramFile generator;
  std::vector<std::string> arguments;
  // Whether "{seed}" in `arguments` is replaced with a number that the judge derives for the test. If
  // `bapctools` is set, it is replaced with BAPCtools' seed regardless.
  bool seeded = true;
  // The file that the generator writes the input to. If it is empty, the generator prints the input.
  std::string file;
  std::optional<std::string> answer;
  std::optional<BapctoolsRun> bapctools;
};

// What contestants are shown of an example, where that differs from the files that it is judged with.
struct ExampleDisplay {
  std::optional<std::string> input;
  std::optional<std::string> output;
  // A conversation, which is shown in place of the input and the output. A line that starts with '<' is sent
  // to the solution, one that starts with '>' is the solution's, and "---" separates two passes.
  std::optional<std::string> interaction;
  // The files that contestants can download to try their programs on, if they differ from what is shown.
  std::optional<std::string> download_input;
  std::optional<std::string> download_output;
};

// A test before it is prepared: its name, its groups, and where its input comes from.
struct PlannedTest {
  std::string name;
  size_t group = 0;
  std::variant<WrittenTest, StoredTest, GeneratedTest, ScriptedTest> source;
  // The test's settings, or null for the defaults.
  std::shared_ptr<const TestSettings> settings;
  bool is_example = false;
  // The indices of the groups other than `group` that the test counts for.
  std::vector<size_t> also_in;
  // The checksums of the input and the answer, if the package states them.
  std::pair<std::string, std::string> sha256;
  // What contestants are shown of the test, or null if they see the files that it is judged with.
  std::shared_ptr<const ExampleDisplay> display;
  // The solution that gives this test's answer instead of the reference, or null.
  std::shared_ptr<const ProgramFile> solver;
  // Whether contestants are shown the test and their output on it. By default, that is so only for examples.
  std::optional<bool> full_feedback;
  // A hint for a contestant who fails the test. It is shown only if the test has full feedback.
  std::string hint;

  // Returns whether the problem provides the test's answer, so that no solution has to be run to get it.
  [[nodiscard]] bool states_answer() const;
  // Returns whether a contestant can ever be shown this test.
  [[nodiscard]] bool can_be_shown() const { return is_example || full_feedback == true; }
  // Returns the indices of all groups that the test counts for, starting with `group`.
  [[nodiscard]] std::vector<size_t> groups() const;
};

// Where the seed of a problem's generated tests comes from.
enum class SeedSource {
  none,
  // The problem file has the key `seed`.
  problem_file,
  // The seed was read from the seed file beside the problem file.
  seed_file,
  // The seed comes from a result store or from the command line.
  elsewhere,
};

// What chose the generation (the version of the test generator) for a problem's generated tests.
enum class GenerationSource {
  // Nothing states a generation, so the newest is used.
  newest,
  // The problem file has the key `generation`.
  problem_file,
  // The generation comes from a result store or from a seed file.
  elsewhere,
};

// Which tests a problem has, how each is made, and how they are grouped.
struct TestPlan {
  // The description of the input, or null if the problem has none.
  std::shared_ptr<const input::Description> input;
  // What the problem promises about the answer of every valid input, or null.
  std::shared_ptr<const AnswerCondition> promise;
  // The version of the generator that makes tests from the description of the input.
  int generation = input::kLatestGeneration;
  GenerationSource generation_source = GenerationSource::newest;
  // The secret that all generated tests depend on. It may be empty.
  std::string seed;
  SeedSource seed_source = SeedSource::none;
  std::vector<Group> groups;
  std::vector<PlannedTest> tests;
  // Inputs that have no answer. A contestant can run a solution on them, but its output is not judged.
  std::vector<PlannedTest> unanswered;

  // Sets the generation for the tests that are planned after this call, unless the problem file states a
  // generation.
  void keep_generation(int kept_generation);
  // Returns whether any test would be different in another generation.
  [[nodiscard]] bool depends_on_generation() const;
  // Returns the tests and unanswered inputs that match a glob or are in the group with that name. If none
  // does, the pattern is tried against the names without their group, and against the input files' paths.
  [[nodiscard]] std::vector<const PlannedTest*> tests_named(const std::string& pattern) const;

  // Appends a test called GROUP/NNN to a group, and creates the group if it is new.
  void add_test(const std::string& group, decltype(PlannedTest::source) source);
  // Returns the index of the group with this name, and creates the group if it is new.
  size_t find_or_add_group(const std::string& group);
  // Makes the tests of each group also count for the groups that include it, directly or indirectly.
  // `includes[g]` lists the groups that group g includes.
  void include_tests(const std::vector<std::vector<size_t>>& includes);
  // Returns the group's constraints. If it has none, returns the ranges that all its tests are generated
  // within, which is an empty narrowing if any of its tests is not generated.
  [[nodiscard]] input::Narrowing ranges_of(size_t group) const;
  // Returns the tests that count for a group.
  [[nodiscard]] TestScope scope_of(size_t group) const;
  // Extends the group's `needs` with every group that it needs indirectly. Returns false if the group needs
  // itself.
  [[nodiscard]] bool add_indirect_needs(size_t group);

 private:
  // The number of tests that add_test() has put in each group.
  std::vector<size_t> group_sizes_;
};

}  // namespace judge
