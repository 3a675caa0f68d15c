#pragma once

// The one model of a problem, whatever format it came from. It names programs and runs none.

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "judge/input/narrowing.h"
#include "judge/input/style.h"
#include "judge/problem/expectation.h"
#include "judge/support/files.h"
#include "judge/toolchain/signature.h"

namespace judge {

constexpr size_t kMostTests = 100'000;
constexpr const char* kExampleGroup = "examples";
constexpr const char* kSavedGroup = "saved";

struct ProblemLimits {
  static constexpr Duration kLeastTime = std::chrono::milliseconds(10);
  static constexpr Duration kMostTime = std::chrono::hours(1);
  static constexpr Size kLeastMemory = mib(4);
  static constexpr Size kMostMemory = gib(64);

  Duration time = std::chrono::seconds(2);
  Size memory = mib(256);
  Size output = mib(64);
};

enum class Protocol { testlib, icpc };

struct ProgramFile {
  fs::path path;
  std::optional<std::string> language;  // otherwise its extension tells
  Location where;                       // in the problem file, if it is named there
  std::vector<std::string> arguments;
  Protocol protocol = Protocol::testlib;
  double out_of = 1;  // the score with which a checker or interactor gives full credit
};

// A built-in way to compare an output with the answer.
struct Comparison {
  enum class Mode {
    tokens,  // the same words, however they are spaced
    lines,   // the same words on the same lines
    text,    // the same bytes, but for CRLF and a missing last newline
    exact,   // the same bytes
  };

  Mode mode = Mode::tokens;
  std::optional<double> tolerance;  // absolute or relative, for words that are numbers
};

struct Group {
  std::string name;
  double points = 0;
  bool each = false;          // a share of the points for each test, instead of all or nothing
  std::vector<size_t> needs;  // groups that must pass in full, including those that they need
};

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
};

// Printed by a generator program.
struct ScriptedTest {
  ProgramFile generator;
  std::vector<std::string> arguments;
};

struct PlannedTest {
  std::string name;
  size_t group = 0;
  std::variant<WrittenTest, StoredTest, GeneratedTest, ScriptedTest> source;

  [[nodiscard]] bool states_answer() const;
};

// What a solution's times say about the time limit.
enum class Pace { any, fast_enough, too_slow };

// A solution that comes with the problem.
struct KnownSolution {
  ProgramFile file;
  std::string name;      // "accepted/memo.cpp"
  std::string expected;  // in a word
  std::vector<Expectation> expectations;
  Pace pace = Pace::any;
  std::string obstacle;  // why it cannot be judged, if that is known beforehand
};

// The room that the time limit should leave, as factors.
struct TimeMargins {
  double above_accepted = 2;
  double below_too_slow = 1.5;
};

struct Problem {
  std::string name;
  fs::path file;
  std::string title;
  std::string statement;
  ProblemLimits limits;
  std::shared_ptr<const input::Description> input;  // null if the input is not described
  std::optional<Signature> function;
  std::optional<ProgramFile> reference;
  std::optional<ProgramFile> brute;
  input::Narrowing brute_range;
  Comparison comparison;  // unless there is a checker or an interactor
  std::optional<ProgramFile> checker;
  std::optional<ProgramFile> interactor;
  std::optional<ProgramFile> validator;
  std::optional<ProgramFile> referee;
  std::shared_ptr<const input::Description>
      board;  // a shorter form of input that the referee also takes; or null
  std::vector<Group> groups;
  std::vector<PlannedTest> tests;
  std::vector<KnownSolution> solutions;
  TimeMargins margins;

  [[nodiscard]] fs::path folder() const { return real_path(file.parent_path()); }
  // Whether a test can do without a stated answer.
  [[nodiscard]] bool can_judge_any_input() const { return reference || interactor || referee; }
  // Every program that belongs to the problem.
  [[nodiscard]] std::vector<ProgramFile> programs() const;
  // Appends a test to a group, which is created if new, and names it.
  void add_test(const std::string& group, decltype(PlannedTest::source) source);
  size_t group_named(const std::string& group);

 private:
  std::vector<size_t> group_sizes_;
};

// The style of the test at `index` of `count` generated together: boundaries, and between them growing sizes.
input::Style planned_style(size_t index, size_t count);

}  // namespace judge
