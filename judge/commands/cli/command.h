#pragma once

// A command as data, so that only parser.cpp needs the argument parsing library.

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

  std::string name;  // "--flag", "-j,--jobs", or for a positional one "PROBLEM"
  std::string help;
  std::string value;  // what its value is called; empty for a flag or a positional one
  Arity arity = Arity::optional;
  std::vector<std::string> choices;  // for a shell to offer

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
  [[nodiscard]] bool is_required() const { return arity == Arity::once || arity == Arity::at_least_once; }
  [[nodiscard]] bool repeats() const { return arity == Arity::any || arity == Arity::at_least_once; }
};

// The arguments that were given, by their last name. Functions that parse a value throw UserError.
class ParsedArguments {
 public:
  [[nodiscard]] bool has(const std::string& name) const { return !all(name).empty(); }
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
  [[nodiscard]] std::optional<uint64_t> number(const std::string& name, uint64_t least, uint64_t most) const;
  [[nodiscard]] std::optional<Duration> duration(const std::string& name, Duration least,
                                                 Duration most) const;
  [[nodiscard]] std::optional<Size> size(const std::string& name, Size least, Size most) const;

  std::map<std::string, std::vector<std::string>> values;
};

// What a command works with.
struct Context {
  std::string program;  // how the user started the judge
  ParsedArguments arguments;
  Paint paint = Paint::for_descriptor(STDOUT_FILENO);
  StatusLine status;

  [[nodiscard]] bool json() const { return arguments.has("--json"); }
  EvaluatorOptions evaluator_options();
  // With --time-limit and --memory-limit.
  [[nodiscard]] PrepareOptions prepare_options() const;
  // With --tolerance, --ignore-case, --recursion, --seed-file and the names of files.
  [[nodiscard]] Problem with_flags(Problem problem) const;
  // The settings for the user's own solutions in this folder: those of the files, and over them the flags.
  Config config(const fs::path& folder);
  // Such a solution, with --language. The table is the one that the config leads to.
  [[nodiscard]] ProgramFile user_solution(const fs::path& path, const Config& config) const;
  // That of --input; null without it.
  [[nodiscard]] std::shared_ptr<const input::Description> description() const;
  // A command line for a shell: the judge, these words, and those of the options that were given.
  [[nodiscard]] std::string command_line(const std::vector<std::string>& words,
                                         const std::vector<std::string>& options) const;
  // To standard output.
  void print(std::string_view text);
  // To standard error.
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
inline const Argument kInput{
    "--input", "The input's description, such as 'n: int(1, 10); a: list(n, int(1, 9))'", "TEXT"};

// `own` and, after it, the arguments that say how the user's own solution is built and judged.
std::vector<Argument> with_solution_arguments(std::vector<Argument> own);
Strings solution_options();  // their names

// Each is defined in its command's folder, and is a program of its own; see catalog.h.
#define JUDGE_DECLARE_COMMAND(name, summary) Command name##_command();
JUDGE_COMMANDS(JUDGE_DECLARE_COMMAND)
#undef JUDGE_DECLARE_COMMAND

// Reads the command line into `context.given`. `command` is the one that this program carries out, or null
// for the program that only gives help. Returns false after printing the help or the version. Throws
// UserError.
bool parse_arguments(int count, char** arguments, const Command* command, Context& context);

}  // namespace judge::cli
