#pragma once

// The one model of a problem, whatever format it came from. It names programs and runs none.

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "judge/generate/style.h"
#include "judge/input/narrowing.h"
#include "judge/problem/expectation.h"
#include "judge/problem/package.h"
#include "judge/support/files.h"
#include "judge/toolchain/sources.h"

namespace judge {

constexpr size_t kMostTests = 100'000;
constexpr size_t kMostGroups = 200;
constexpr const char* kExampleGroup = "examples";
constexpr const char* kSavedGroup = "saved";
constexpr const char* kMainGroup = "main";

struct ProblemLimits {
  static constexpr Duration kLeastTime = std::chrono::milliseconds(10);
  static constexpr Duration kMostTime = std::chrono::hours(1);
  static constexpr Size kLeastMemory = mib(4);
  static constexpr Size kMostMemory = gib(64);

  Duration time = std::chrono::seconds(2);
  Size memory = mib(256);
  Size output = mib(64);
  // The least that the problem's own programs get.
  Duration own_time = std::chrono::seconds(5);
  Size own_memory;
};

// The built-in one that a problem file calls so, if there is one.
std::optional<Comparison> comparison_named(std::string_view name);

enum class Protocol {
  testlib,
  icpc,
  cms,
  library_checker,  // testlib's, but any failure of a checker is a wrong answer
};

// Where a validator of CMS's finds the input, as well as on standard input.
constexpr const char* kValidatedFile = "tm_validation_file";

// Of the language table: a script with a #! line, or a compiled program.
constexpr const char* kExecutable = "executable";

struct ProgramFile {
  fs::path path;
  std::optional<std::string> language;  // otherwise its extension tells
  Location where;                       // in the problem file, if it is named there
  std::vector<std::string> arguments;
  Protocol protocol = Protocol::testlib;
  double out_of = 1;            // the score with which a checker or interactor gives full credit
  bool takes_prefixes = false;  // for a checker: the start of a right output can be right too
  Words flags;                  // for its compiler
  std::string entry;            // the file or class to start, if `path` is a folder
  NamedFiles companions;        // built with it
  NamedFiles parts;             // if it has any, it is built from just these, and `path` only names it
  NamedFiles data;              // for its working folder
  bool is_for_some = false;     // a validator of only the tests whose settings name it
  std::shared_ptr<const Package> package;  // that it is part of; or null
  bool is_solution = false;                // so it is built with the files that the package adds to those
  bool stands_alone = false;               // the files beside it are not its own
  std::shared_ptr<const OwnSetup> setup;   // if it is the user's own; or null
};

// A group's place in a tree of groups, and how its score follows from those of its tests and subgroups.
struct Nesting {
  // The last two give the group's own points, times the least or the mean credit.
  enum class Rule { sum, average, least, most, all_or_nothing, share };
  enum class Passes { if_all, if_any, always };

  size_t parent = 0;  // the first group is the root
  Rule rule = Rule::sum;
  Passes passes = Passes::if_all;
  bool stops = false;                   // at the first test or subgroup that does not pass
  bool scores_anyway = false;           // even if it does not pass
  bool counts = true;                   // for its parent
  std::optional<double> best;           // its highest score, if that is stated or has no bound
  std::optional<double> declared_most;  // a bound on its score that only `validate` holds it to
  bool tells_first_error = false;       // to a grader above it, rather than the worst
  std::optional<Words> grader_flags;    // if the problem's grader stands in for `rule` and `passes`
};

struct Group {
  std::string name;
  double points = 0;
  bool each = false;               // a share of the points for each test, instead of all or nothing
  std::vector<size_t> needs;       // groups that must pass in full, including those that they need
  std::optional<Nesting> nesting;  // for all groups or for none
  bool multiplies = false;         // the credits of its tests, instead of taking the least
  // All its tests keep to these; null if there are none.
  std::shared_ptr<const input::Narrowing> constraints;
  std::string description;     // for the statement, in Markdown
  bool has_validator = false;  // of its own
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
  std::optional<uint64_t> seed;  // of a recipe; otherwise its name gives one
};

// BAPCtools' seeds are below this.
constexpr uint32_t kBapctoolsSeeds = uint32_t{1} << 31U;
// A generator of BAPCtools may write the test to files that have this name and an extension.
constexpr const char* kBapctoolsTestName = "testcase";

// How BAPCtools runs a generator.
struct BapctoolsRun {
  uint32_t seed = 0;    // what "{seed}" stands for in the first attempt; each further one adds 1
  size_t attempts = 1;  // to be made while the generator fails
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
  std::vector<size_t> also_in;                    // the other groups that it counts for
  std::pair<std::string, std::string> sha256;     // of its input and its answer, if the package states them
  std::shared_ptr<const ExampleDisplay> display;  // null if an example is shown as it is judged
  std::shared_ptr<const ProgramFile> solver;      // gives its answer in place of the reference; or null
  // Whether contestants are shown the test and their output on it. By default, only for an example.
  std::optional<bool> full_feedback;
  std::string hint;  // for a contestant who fails it and has full feedback

  [[nodiscard]] bool states_answer() const;
  // Whether a contestant can ever be shown it.
  [[nodiscard]] bool can_be_shown() const { return is_example || full_feedback == true; }
  // Its own first.
  [[nodiscard]] std::vector<size_t> groups() const;
};

// A solution that comes with the problem.
struct KnownSolution {
  ProgramFile file;
  std::string name;      // "accepted/memo.cpp"
  std::string expected;  // in a word
  std::vector<Expectation> expectations;
  std::vector<Timing> timings;
  bool every_test = false;  // is to be run, even after a failure
  std::string obstacle;     // why it cannot be judged, if that is known beforehand
  bool is_model = false;    // the package prefers it to its other accepted solutions

  // By what is expected of it.
  [[nodiscard]] bool passes_every_test() const;
};

// The room that the time limit should leave, as factors.
struct TimeMargins {
  double above_accepted = 2;
  double below_too_slow = 1.5;
};

// How a time limit that is not stated follows from the solutions.
struct TimeRule {
  Duration step = std::chrono::seconds(1);
  std::string basis;  // once it is applied: a hash of all that the limit was derived from
};

// The ways in which a solution gets its input and gives its answer.
namespace task {

// On the standard streams, or in files that the test's settings name.
struct Batch {};
// As a method's arguments and result. A whole program on the standard streams will do too.
struct Function {
  Signature signature;
};
// In a conversation.
struct Interactive {
  ProgramFile interactor;
  size_t most_passes = 1;
};
// In several runs, for each of which the checker writes the input.
struct MultiPass {
  size_t most_passes = 2;
};
// As processes that share nothing, and each converse with the problem's manager.
struct Communication {
  static constexpr size_t kMostProcesses = 200;
  enum class Channels {
    streams,    // a process has them as standard input and output
    files,      // its arguments name them
    on_demand,  // as streams, but the manager is task-maker's controller, and asks for each process
  };
  ProgramFile manager;
  size_t processes = 1;  // on demand, the most
  Channels channels = Channels::streams;
  bool adds_times = true;  // or else each has the time limit to itself
};

// As files with the outputs. A program on the standard streams will do too, but not from a contestant.
struct OutputOnly {};

// Only against other solutions, under the problem's referee.
struct Game {};

}  // namespace task

using TaskType = std::variant<task::Batch, task::Function, task::Interactive, task::MultiPass, task::Game,
                              task::Communication, task::OutputOnly>;

// How solutions are played against each other. A task that is judged alone can be played too.
struct MatchRules {
  ProgramFile referee;
  std::shared_ptr<const input::Description> board;  // a shorter form of input that it also takes; or null
};

// What a format says about its tests and their answers.
struct Conventions {
  bool tests_are_final = false;     // they are taken as they are, unchecked by a validator or a reference
  bool answers_are_outputs = true;  // so a custom checker has to accept an answer as an output
  bool interactor_writes_answer = false;    // for the checker, in a conversation with the reference
  bool python_is_pypy = false;              // for solutions
  bool solutions_include_anything = false;  // of the package, if they come with it
};

// What a problem adds to each solution in some language.
struct IncludedFiles {
  NamedFiles files;          // they replace the solution's own
  std::string grader;        // the one of them that starts the program; empty if that is not stated
  bool is_optional = false;  // so only for a solution without a main
};

struct StatementSource {
  enum class Markup { markdown, latex };
  std::string text;
  Markup markup = Markup::markdown;
  fs::path folder;  // of its pictures and the files that it reads, from the problem's
};

// Where the seed of a problem's generated tests comes from.
enum class SeedSource {
  none,
  problem_file,  // its key `seed`
  seed_file,     // beside the problem file
  elsewhere,     // a result store, or the command line
};

struct Problem {
  std::string name;
  fs::path file;  // or a folder, with its final slash
  Format format = Format::judge;
  Conventions conventions;
  std::shared_ptr<const Package> package;   // null for a problem file that is not in an archive
  std::vector<std::string> notices;         // on what is not supported, or was passed over
  std::vector<std::string> skipped_checks;  // the same, where only `validate` is affected
  std::vector<std::string> faults;          // errors that affect only `validate`
  std::string obstacle;                     // to judging any solution
  std::string serving_obstacle;             // a rule of its package that a served contest could not keep
  std::string title;
  StatementSource statement;
  NamedFiles attachments;         // for contestants, besides those in the format's folder for them
  std::string saved_test_prefix;  // of the names of saved tests, where a folder has those of several problems
  ProblemLimits limits;
  std::shared_ptr<const input::Description> input;  // null if the input is not described
  int generation = 1;                               // of the tests made from that
  std::string seed;                                 // a secret that all generated tests depend on; or empty
  SeedSource seed_source = SeedSource::none;
  TaskType type;
  std::map<std::string, IncludedFiles> included;  // by a language's name or extension, or "default"
  bool needs_grader = false;                      // so the languages that have none are refused
  Recursion recursion = Recursion::lifted;        // for solutions
  std::optional<ProgramFile> reference;
  std::optional<ProgramFile> brute;
  input::Narrowing brute_range;
  Comparison comparison;                         // unless there is a checker or an interactor
  std::shared_ptr<const TestSettings> settings;  // for inputs that are not among its tests; or null
  std::vector<ProgramFile> checkers;             // all must accept
  std::vector<ProgramFile> validators;
  std::optional<ProgramFile> group_grader;  // it turns the results in a group into one
  std::optional<MatchRules> match;
  std::vector<Group> groups;
  std::vector<PlannedTest> tests;
  // Examples that are only shown, by names that sort among those of the tests.
  std::map<std::string, std::shared_ptr<const ExampleDisplay>> unjudged_examples;
  // A contestant can do without answers, or without any test. For any other use, `incomplete` is thrown.
  std::vector<PlannedTest> unanswered;
  std::optional<UserError> incomplete;
  std::vector<KnownSolution> solutions;
  std::vector<SelfTest> self_tests;
  std::optional<int> score_decimals;  // to which a total score is rounded
  TimeMargins margins;
  std::optional<TimeRule> time_rule;
  bool reference_is_borrowed = false;  // from the solutions, so that no answer depends on it
  bool reference_may_be_slow = false;  // it was named for one search, and is often a brute force

  [[nodiscard]] fs::path folder() const { return real_path(file.parent_path()); }
  // Null for the other types of task.
  [[nodiscard]] const Signature* function() const;
  [[nodiscard]] const task::Communication* communication() const {
    return std::get_if<task::Communication>(&type);
  }
  // Or its manager.
  [[nodiscard]] const ProgramFile* interactor() const;
  // The runs of a solution on one test.
  [[nodiscard]] size_t most_passes() const;
  [[nodiscard]] bool is_game() const { return std::holds_alternative<task::Game>(type); }
  // "batch", "grader", "output-only" and so on.
  [[nodiscard]] std::string_view type_name() const;
  [[nodiscard]] bool is_output_only() const { return std::holds_alternative<task::OutputOnly>(type); }
  // Whether a contestant can hand in an output for some test.
  [[nodiscard]] bool takes_outputs() const;
  [[nodiscard]] bool has_derived_limit() const { return time_rule && !time_rule->basis.empty(); }
  // Whether a solution's output is only a part of a dialogue, so that there is no answer to print.
  [[nodiscard]] bool is_dialogue() const { return interactor() != nullptr || most_passes() > 1; }
  // Whether a test can do without a stated answer.
  [[nodiscard]] bool can_judge_any_input() const { return reference || interactor() != nullptr || is_game(); }
  // Whether it has hidden tests that follow from a seed, and its problem file states none.
  [[nodiscard]] bool needs_secret_seed() const;
  // Every program that belongs to the problem.
  [[nodiscard]] std::vector<ProgramFile> programs() const;
  // In place of its checkers and comparisons.
  void compare_by(const Comparison& other);
  // For every test. An empty name changes nothing.
  void use_files(const std::string& input_file, const std::string& output_file);
  void ignore_case();
  // Has every test take a program, also where a contestant has to hand in an output.
  void take_programs_everywhere();

  // Lets its reference and brute force use the user's libraries, unless they come in a package.
  void share_libraries(const std::vector<fs::path>& folders);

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
  void change_settings(const std::function<void(TestSettings&)>& change);

  std::vector<size_t> group_sizes_;
};

}  // namespace judge
