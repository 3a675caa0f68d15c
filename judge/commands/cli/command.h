#pragma once

// A command declares its arguments as plain data, so that only parser.cpp needs the argument parsing library.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/commands/cli/catalog.h"
#include "judge/core/formats/config.h"
#include "judge/core/prepare/prepare.h"
#include "judge/render/terminal.h"

namespace judge::cli {

enum class Exit { success = 0, rejected = 1, bad_usage = 2, judge_failed = 3 };

struct Argument {
  enum class Arity { optional, once, any, at_least_once };

  // An option has a name such as "--flag" or "-j,--jobs", and a positional argument one such as "PROBLEM".
  std::string name;
  std::string help;
  // What the help calls the value of an option, such as "FILE". It is empty if the option takes no value.
  std::string value;
  Arity arity = Arity::optional;
  // The values that a shell's completion offers.
  std::vector<std::string> choices;

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
  [[nodiscard]] bool is_required() const { return arity == Arity::once || arity == Arity::at_least_once; }
  [[nodiscard]] bool repeats() const { return arity == Arity::any || arity == Arity::at_least_once; }
};

// The arguments on the command line, by their long names, such as "--jobs". The functions that parse a value
// throw UserError if it is malformed or out of range.
class ParsedArguments {
 public:
  [[nodiscard]] bool has(const std::string& name) const { return !all(name).empty(); }
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
  [[nodiscard]] std::optional<uint64_t> number(const std::string& name, uint64_t min, uint64_t max) const;
  [[nodiscard]] std::optional<Duration> duration(const std::string& name, Duration min, Duration max) const;
  [[nodiscard]] std::optional<Size> size(const std::string& name, Size min, Size max) const;

  std::map<std::string, std::vector<std::string>> values;
};

// The command line and the terminal of the running command.
struct Context {
  // The name under which the user started the judge, for commands that a report suggests.
  std::string program;
  ParsedArguments arguments;
  Paint paint = Paint::for_descriptor(STDOUT_FILENO);
  StatusLine status;

  [[nodiscard]] bool json() const { return arguments.has("--json"); }
  EvaluatorOptions evaluator_options();
  // Returns the options that --time-limit and --memory-limit set.
  [[nodiscard]] PrepareOptions prepare_options() const;
  // Applies --checker, --interactor, --tolerance, --ignore-case, --recursion, --seed-file, --input-file and
  // --output-file to the problem.
  [[nodiscard]] Problem with_flags(Problem problem) const;
  // Returns the settings for the user's solutions in this folder. Flags override the config files.
  Config config(const fs::path& folder);
  // Describes one of the user's solutions. Its language comes from --language, or else from the config.
  [[nodiscard]] ProgramFile user_solution(const fs::path& path, const Config& config) const;
  // Compiles the description in --input. Returns null if that option was not given.
  [[nodiscard]] std::shared_ptr<const input::Description> description() const;
  // Builds a quoted command line for the user to repeat. It has the judge's name, the `words`, and each of
  // the `options` that the present command line has.
  [[nodiscard]] std::string command_line(const std::vector<std::string>& words,
                                         const std::vector<std::string>& options) const;
  // Writes to standard output.
  void print(std::string_view text);
  // Writes to standard error.
  void print_error(const std::exception& error);
};

struct Command {
  std::string name;
  std::vector<Argument> arguments;
  Exit (*run)(Context& context);
};

inline const std::vector<std::string> kIsolations{"auto", "namespaces", "landlock", "none"};
inline const std::vector<Argument> kCommonArguments{
    {"--json", "Print one JSON document instead of text"},
    {"-j,--jobs", "How many programs to run at once; by default one for each physical core", "N"},
    {"--isolation", "The sandbox: auto (the default), namespaces, landlock or none", "TIER",
     Argument::Arity::optional, kIsolations},
};
inline const Argument kProblem{
    "PROBLEM", "A problem file, a package or folder of tests (also zipped), or a bundled problem", "",
    Argument::Arity::once};
inline const Argument kLanguage{"--language", "The solutions' language, if the extension does not tell it",
                                "NAME"};
inline const Argument kSharedLanguage{
    "--language", "The language for the extensions that it shares with another, such as pypy", "NAME",
    Argument::Arity::any};
inline const Argument kTimeLimit{"--time-limit", "CPU time for each test, such as 1.5s or 500ms", "TIME"};
inline const Argument kMemoryLimit{"--memory-limit", "Memory for each test, such as 64MiB", "SIZE"};
inline const Argument kTolerance{"--tolerance", "Accept numbers within this absolute or relative error",
                                 "ERROR"};
inline const Argument kRecursion{"--recursion",
                                 "Python's recursion limit: stock, as on most judges, or lifted",
                                 "LIMIT",
                                 Argument::Arity::optional,
                                 {"stock", "lifted"}};
inline const Argument kNewTests{"--new-tests",
                                "Generate the hidden tests from a new secret, even if there are results"};
inline const Argument kSeedFile{
    "--seed-file", "Generate the tests of a class or contest, from a file in its seeds/ folder", "FILE"};
inline const Argument kReference{"--reference", "A program that gives the right answers", "FILE"};
inline const Argument kChecker{"--checker", "A testlib checker's source, or tokens, lines, text or exact",
                               "FILE"};
inline const Argument kInteractor{"--interactor",
                                  "A testlib interactor's source, for the solution to talk to", "FILE"};
inline const Argument kIncludeFolder{"-I", "A folder of headers or Python modules", "DIR",
                                     Argument::Arity::any};
inline const Argument kInput{
    "--input", "The input's description, such as 'n: int(1, 10); a: list(n, int(1, 9))'", "TEXT"};

// Reads a whole file, or standard input if the name is "-". A pipe or a terminal may block, so the wait can
// be interrupted. Throws UserError.
std::string read_file_or_stdin(const std::string& name, Size limit);

// Appends the options that say how the user's solution is built and judged.
std::vector<Argument> with_solution_arguments(std::vector<Argument> arguments);
// Returns the names of the options that with_solution_arguments() appends, and --isolation.
Strings solution_options();

// This declares NAME_command() for each command of catalog.h. The command's own folder defines it.
#define JUDGE_DECLARE_COMMAND(name, summary) Command name##_command();
JUDGE_COMMANDS(JUDGE_DECLARE_COMMAND)
#undef JUDGE_DECLARE_COMMAND

// Reads the command line into `context.arguments`. `command` is the one that this program carries out, or
// null for the program that only gives help. Returns false after printing the help or the version. Throws
// UserError.
bool parse_arguments(int count, char** arguments, const Command* command, Context& context);

}  // namespace judge::cli
