#pragma once

#include <variant>

#include "judge/core/input/description.h"
#include "judge/core/problem/program_file.h"

namespace judge {

struct ProblemLimits {
  static constexpr Duration kMinTime = std::chrono::milliseconds(10);
  static constexpr Duration kMaxTime = std::chrono::hours(1);
  static constexpr Size kMinMemory = mib(4);
  static constexpr Size kMaxMemory = gib(64);

  Duration time = std::chrono::seconds(2);
  Size memory = mib(256);
  Size output = mib(64);
  // The least that the problem's own programs get.
  Duration min_program_time = std::chrono::seconds(5);
  Size min_program_memory;
};

// The built-in one that a problem file calls so, if there is one.
std::optional<Comparison> comparison_named(std::string_view name);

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
  size_t max_passes = 1;
};
// In several runs, for each of which the checker writes the input.
struct MultiPass {
  size_t max_passes = 2;
};
// As processes that share nothing, and each converse with the problem's manager.
struct Communication {
  static constexpr size_t kMaxProcesses = 200;
  enum class Channels {
    streams,    // a process has them as standard input and output
    files,      // its arguments name them
    on_demand,  // as streams, but the manager is task-maker's controller, and asks for each process
  };
  ProgramFile manager;
  // How many processes of the solution run. With `on_demand`, this is the maximum.
  size_t processes = 1;
  Channels channels = Channels::streams;
  // Whether the processes share one time limit. Otherwise each has the whole limit.
  bool adds_times = true;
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

// What a problem adds to each solution in some language.
struct IncludedFiles {
  NamedFiles files;    // they replace the solution's own
  std::string grader;  // the one of them that starts the program; empty if that is not stated
  // Whether the files are added only to a solution that has no main function.
  bool is_optional = false;
};

// How a solution is built, run, checked and scored. The fingerprint of a problem covers every member that can
// change a verdict.
struct JudgingRules {
  ProblemLimits limits;
  TaskType type;
  std::map<std::string, IncludedFiles> included;  // by a language's name or extension, or "default"
  // Whether a solution is refused if its language has no grader.
  bool needs_grader = false;
  // The recursion limit that solutions run with.
  Recursion recursion = Recursion::lifted;
  // The largest size of a compiled solution, if the problem replaces the usual limit.
  std::optional<Size> max_program_size;
  Comparison comparison;  // unless there is a checker or an interactor
  // The settings for inputs that are not among the problem's tests. It may be null.
  std::shared_ptr<const TestSettings> settings;
  std::vector<ProgramFile> checkers;        // all must accept
  std::optional<ProgramFile> group_grader;  // it turns the results in a group into one
  // The number of decimals that a total score is rounded to.
  std::optional<int> score_decimals;
  std::optional<MatchRules> match;

  // Null for the other types of task.
  [[nodiscard]] const Signature* function() const;
  [[nodiscard]] const task::Communication* communication() const {
    return std::get_if<task::Communication>(&type);
  }
  // Or its manager.
  [[nodiscard]] const ProgramFile* interactor() const;
  // The runs of a solution on one test.
  [[nodiscard]] size_t max_passes() const;
  [[nodiscard]] bool is_game() const { return std::holds_alternative<task::Game>(type); }
  // "batch", "grader", "output-only" and so on.
  [[nodiscard]] std::string_view type_name() const;
  [[nodiscard]] bool is_output_only() const { return std::holds_alternative<task::OutputOnly>(type); }
  // Whether a solution's output is only a part of a dialogue, so that there is no answer to print.
  [[nodiscard]] bool is_conversation() const { return interactor() != nullptr || max_passes() > 1; }
};

}  // namespace judge
