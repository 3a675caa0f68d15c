#pragma once

#include <variant>

#include "judge/core/input/description.h"
#include "judge/core/problem/program_file.h"

namespace judge {

// The limits for one run of a solution. The constants are the range within which a problem may set them.
struct ProblemLimits {
  static constexpr Duration kMinTime = std::chrono::milliseconds(10);
  static constexpr Duration kMaxTime = std::chrono::hours(1);
  static constexpr Size kMinMemory = mib(4);
  static constexpr Size kMaxMemory = gib(64);

  Duration time = std::chrono::seconds(2);
  Size memory = mib(256);
  Size output = mib(64);
  // The problem's programs (reference, checker...) get a multiple of a solution's limits, and at least this
  // much time and memory.
  Duration min_program_time = std::chrono::seconds(5);
  Size min_program_memory;
};

// Returns the built-in comparison with this name in a problem file, such as "lines", or nullopt if there is
// none.
std::optional<Comparison> comparison_named(std::string_view name);

// The ways in which a solution gets its input and gives its answer.
namespace task {

// The solution reads its input and writes its output, on the standard streams or in files that the test's
// settings name.
struct Batch {};
// The solution is a class whose method takes the input as arguments and returns the answer. An ordinary
// program that uses the standard streams is accepted too.
struct Function {
  Signature signature;
};
// The solution has a conversation with the problem's interactor.
struct Interactive {
  ProgramFile interactor;
  // The maximum number of times that the solution is run on one test.
  size_t max_passes = 1;
};
// The solution is run several times on each test. After each pass, the checker writes the next pass's input.
struct MultiPass {
  size_t max_passes = 2;
};
// The solution runs as one or more processes that share nothing, and each talks to the problem's manager.
struct Communication {
  static constexpr size_t kMaxProcesses = 200;
  // How a process of the solution is connected to the manager.
  enum class Channels {
    // The process uses its standard input and output.
    streams,
    // The process opens two FIFOs that its arguments name.
    files,
    // The process uses its standard streams, and is started only when the manager asks for it. task-maker
    // calls such a manager a controller.
    on_demand,
  };
  ProgramFile manager;
  // How many processes of the solution run. With `on_demand`, this is the maximum.
  size_t processes = 1;
  Channels channels = Channels::streams;
  // Whether the processes share one time limit. Otherwise each has the whole limit.
  bool shares_time_limit = true;
};

// The solution is a set of output files, one for each test. A program that uses the standard streams can be
// judged too, but a contestant may not submit one.
struct OutputOnly {};

// The solution has no verdict by itself. It only plays against other solutions, under the problem's referee.
struct Game {};

}  // namespace task

using TaskType = std::variant<task::Batch, task::Function, task::Interactive, task::MultiPass, task::Game,
                              task::Communication, task::OutputOnly>;

// How solutions are played against each other. A problem that gives solutions a verdict may have these rules
// too, not only a task::Game.
struct MatchRules {
  ProgramFile referee;
  // The description of a second, shorter form of input that the referee accepts, or null.
  std::shared_ptr<const input::Description> board;
};

// The files, such as a grader and its headers, that a problem adds to each solution in one language.
struct IncludedFiles {
  // The files to add. Each replaces any file of the solution that has the same name.
  NamedFiles files;
  // The name of the file in `files` that starts the program, or an empty string if the problem does not say.
  std::string grader;
  // Whether the files are added only to a solution that has no main function.
  bool is_optional = false;
};

// How a solution is built, run, checked and scored. The fingerprint of a problem covers every member that can
// change a verdict.
struct JudgingRules {
  ProblemLimits limits;
  TaskType type;
  // The files to add to solutions, keyed by a language's name, a file extension or "default".
  std::map<std::string, IncludedFiles> included;
  // Whether a solution is rejected if the problem has no grader for its language.
  bool needs_grader = false;
  // The recursion limit that Python solutions run with.
  Recursion recursion = Recursion::lifted;
  // The maximum size of a compiled solution, if it differs from the default limit.
  std::optional<Size> max_program_size;
  // How outputs are compared with answers, if the problem has no checker or interactor.
  Comparison comparison;
  // The settings for inputs that are not among the problem's tests, such as those of a stress test, or null.
  std::shared_ptr<const TestSettings> settings;
  // An output is correct only if every one of these checkers accepts it.
  std::vector<ProgramFile> checkers;
  // An ICPC package's custom grader, which combines the results within a group into the group's result.
  std::optional<ProgramFile> group_grader;
  // The number of decimals that a total score is rounded to.
  std::optional<int> score_decimals;
  std::optional<MatchRules> match;

  // Returns the method that solutions implement, or null unless the task is a task::Function.
  [[nodiscard]] const Signature* function() const;
  [[nodiscard]] const task::Communication* communication() const {
    return std::get_if<task::Communication>(&type);
  }
  // Returns the interactor, or the manager of a communication task, or null if the problem has neither.
  [[nodiscard]] const ProgramFile* interactor() const;
  // Returns the maximum number of times that a solution is run on one test.
  [[nodiscard]] size_t max_passes() const;
  [[nodiscard]] bool is_game() const { return std::holds_alternative<task::Game>(type); }
  // Returns the task type as users see it, such as "batch", "grader" or "output-only".
  [[nodiscard]] std::string_view type_name() const;
  [[nodiscard]] bool is_output_only() const { return std::holds_alternative<task::OutputOnly>(type); }
  // Returns whether a solution's output is only one side of a conversation, so that a test has no single
  // expected output to show.
  [[nodiscard]] bool is_conversation() const { return interactor() != nullptr || max_passes() > 1; }
};

}  // namespace judge
