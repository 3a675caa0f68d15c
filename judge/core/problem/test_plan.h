#pragma once

#include <variant>

#include "judge/core/generate/style.h"
#include "judge/core/input/narrowing.h"
#include "judge/core/problem/expectation.h"
#include "judge/core/problem/program_file.h"

namespace judge {

constexpr size_t kMaxTests = 100'000;
constexpr size_t kMaxGroups = 200;
constexpr const char* kExampleGroup = "examples";
constexpr const char* kSavedGroup = "saved";
constexpr const char* kMainGroup = "main";

// A group's place in a tree of groups, and how its score follows from those of its tests and subgroups.
struct GroupNesting {
  // The last two give the group's own points, times the least or the mean credit.
  enum class Rule { sum, average, min, max, all_or_nothing, share };
  enum class Passes { if_all, if_any, always };

  size_t parent = 0;  // the first group is the root
  Rule rule = Rule::sum;
  Passes passes = Passes::if_all;
  // Whether judging the group stops at the first test or subgroup that does not pass.
  bool stops_at_failure = false;
  bool scores_anyway = false;  // even if it does not pass
  // Whether the group's result counts towards its parent's.
  bool counts_for_parent = true;
  std::optional<double> max_score;     // its highest score, if that is stated or has no bound
  std::optional<double> declared_max;  // a bound on its score that only `validate` holds it to
  // Whether a grader above the group is told its first failure instead of its worst.
  bool reports_first_error = false;
  // Set if the problem's own grader replaces `rule` and `passes`.
  std::optional<Strings> grader_flags;
};

struct Group {
  std::string name;
  double points = 0;
  bool scores_each_test = false;  // a share of the points for each test, instead of all or nothing
  std::vector<size_t> needs;      // groups that must pass in full, including those that they need
  // Either every group of a problem has this, or none does.
  std::optional<GroupNesting> nesting;
  bool multiplies = false;  // the credits of its tests, instead of taking the least
  // All its tests keep to these; null if there are none.
  std::shared_ptr<const input::Narrowing> constraints;
  std::string description;  // for the statement, in Markdown
  // Whether the group has a validator of its own.
  bool has_validator = false;
  // A test whose score is measured passes for this group if that score is above zero and at most this.
  std::optional<double> threshold;
};

bool has_points(const std::vector<Group>& groups);

struct WrittenTest {
  std::string input;
  Location input_start;
  bool input_is_block = false;  // its lines are lines of the file
  std::optional<std::string> output;
  Location output_start;
  std::string note;

  // The place in the problem file of a place in the input, as near as it can be told.
  [[nodiscard]] Location place_of(int line, int column) const;
};

struct StoredTest {
  fs::path input;
  std::optional<fs::path> answer;
};

struct GeneratedTest {
  // Shared by the tests of one entry, which are kept different from each other where that is possible.
  std::shared_ptr<const input::Narrowing> narrowing;
  input::Style style;
  // The seed of a saved recipe. Without one, the seed is derived from the test's name.
  std::optional<uint64_t> seed;
};

// BAPCtools' seeds are below this.
constexpr uint32_t kBapctoolsSeeds = uint32_t{1} << 31U;
// A generator of BAPCtools may write the test to files that have this name and an extension.
constexpr const char* kBapctoolsTestName = "testcase";

// How BAPCtools runs a generator.
struct BapctoolsRun {
  uint32_t seed = 0;  // what "{seed}" stands for in the first attempt; each further one adds 1
  // How many times the generator is run before its failure is final.
  size_t attempts = 1;
  bool must_write_answer = false;
};

// Printed by a generator program.
struct ScriptedTest {
  ProgramFile generator;
  std::vector<std::string> arguments;
  bool seeded = true;  // "{seed}" in them stands for a number
  std::string file;    // that it writes the test to, instead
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
  // What contestants get to try their programs on, where that differs from what is shown.
  std::optional<std::string> download_input;
  std::optional<std::string> download_output;
};

struct PlannedTest {
  std::string name;
  size_t group = 0;
  std::variant<WrittenTest, StoredTest, GeneratedTest, ScriptedTest> source;
  std::shared_ptr<const TestSettings> settings;  // or null
  bool is_example = false;
  std::vector<size_t> also_in;  // the other groups that it counts for
  // The checksums of the input and the answer, if the package states them.
  std::pair<std::string, std::string> sha256;
  std::shared_ptr<const ExampleDisplay> display;  // null if an example is shown as it is judged
  std::shared_ptr<const ProgramFile> solver;      // gives its answer in place of the reference; or null
  // Whether contestants are shown the test and their output on it. By default, only for an example.
  std::optional<bool> full_feedback;
  // Shown to a contestant who fails the test and has full feedback.
  std::string hint;

  [[nodiscard]] bool states_answer() const;
  // Whether a contestant can ever be shown it.
  [[nodiscard]] bool can_be_shown() const { return is_example || full_feedback == true; }
  // Its own first.
  [[nodiscard]] std::vector<size_t> groups() const;
};

// Where the seed of a problem's generated tests comes from.
enum class SeedSource {
  none,
  problem_file,  // its key `seed`
  seed_file,     // beside the problem file
  elsewhere,     // a result store, or the command line
};

// Where the generation of a problem's generated tests comes from.
enum class GenerationSource {
  newest,        // nothing states one
  problem_file,  // its key `generation`
  elsewhere,     // a result store, or a seed file
};

// Which tests a problem has, how each is made, and how they are grouped.
struct TestPlan {
  std::shared_ptr<const input::Description> input;  // null if the input is not described
  // The generation of the tests that are made from the input's description.
  int generation = input::kLatestGeneration;
  GenerationSource generation_source = GenerationSource::newest;
  std::string seed;  // a secret that all generated tests depend on; or empty
  SeedSource seed_source = SeedSource::none;
  std::vector<Group> groups;
  std::vector<PlannedTest> tests;
  std::vector<PlannedTest>
      unanswered;  // inputs that a contestant can run a solution on, but that judge nothing

  // Has the tests that are planned from now on use this generation, unless the problem file states one.
  void keep_generation(int kept);
  // Whether some test changes with the generation.
  [[nodiscard]] bool depends_on_generation() const;
  // The tests and unanswered inputs that a glob or a group's name stands for. If there are none, the glob may
  // leave out the group, or be of the files' names.
  [[nodiscard]] std::vector<const PlannedTest*> tests_named(const std::string& pattern) const;

  // Appends a test to a group, which is created if new, and names it.
  void add_test(const std::string& group, decltype(PlannedTest::source) source);
  size_t group_named(const std::string& group);
  // Has the tests of each group count for those that include it, directly or through others. `includes` goes
  // by group.
  void include_tests(const std::vector<std::vector<size_t>>& includes);
  // Its constraints, or else the ranges that all its tests are generated within.
  [[nodiscard]] input::Narrowing ranges_of(size_t group) const;
  // The tests that count for a group.
  [[nodiscard]] TestScope scope_of(size_t group) const;
  // Adds the needs of its needs to a group's. False if it needs itself.
  [[nodiscard]] bool add_indirect_needs(size_t group);

 private:
  std::vector<size_t> group_sizes_;
};

}  // namespace judge
