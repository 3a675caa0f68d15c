#include "judge/commands/cli/command.h"

#include <fcntl.h>

#include "judge/commands/cli/judging_programs.h"
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/formats/seed_file.h"
#include "judge/core/input/parsers.h"

#include "judge/core/sandbox/probe.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/shown_paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/support/yaml.h"

namespace judge::cli {
namespace {

// Wraps an option's value in a YAML scalar whose location is the option's name. The value can then be parsed
// and rejected by the same code as a value in a file.
std::optional<Yaml> scalar(const ParsedArguments& arguments, const std::string& name) {
  const std::optional<std::string> text = arguments.text(name);
  if (!text) return std::nullopt;
  return Yaml{.where = {name}, .scalar = *text};
}

}  // namespace

std::vector<std::string> ParsedArguments::all(const std::string& name) const {
  const auto found = values.find(name);
  return found == values.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> ParsedArguments::text(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  return all(name).back();
}

std::optional<uint64_t> ParsedArguments::number(const std::string& name, uint64_t min, uint64_t max) const {
  const std::optional<Yaml> value = scalar(*this, name);
  if (!value) return std::nullopt;
  return static_cast<uint64_t>(value->integer(static_cast<int64_t>(min), static_cast<int64_t>(max)));
}

std::optional<Duration> ParsedArguments::duration(const std::string& name, Duration min, Duration max) const {
  const std::optional<Yaml> value = scalar(*this, name);
  if (!value) return std::nullopt;
  return value->duration(min, max);
}

std::optional<Size> ParsedArguments::size(const std::string& name, Size min, Size max) const {
  const std::optional<Yaml> value = scalar(*this, name);
  if (!value) return std::nullopt;
  return value->size(min, max);
}

EvaluatorOptions Context::evaluator_options() {
  constexpr uint64_t kMaxJobs = 4096;
  EvaluatorOptions options{
      .jobs = arguments.number("--jobs", 1, kMaxJobs).value_or(0),
      .notify = [this](const std::string& message) { status.note(without_hidden_prefixes(message)); },
      .progress = [this](std::string_view activity, size_t done,
                         size_t total) { status.show(activity, done, total); }};
  if (const std::optional<Yaml> isolation = scalar(arguments, "--isolation")) {
    const std::string& wanted = isolation->one_of("isolation", kIsolations);
    for (const Tier tier : {Tier::namespaces, Tier::landlock, Tier::none}) {
      if (name_of(tier) == wanted) options.tier = tier;
    }
  }
  if (options.tier == Tier::none) status.note("running without a sandbox: programs can do whatever you can");
  return options;
}

PrepareOptions Context::prepare_options() const {
  return {.time_limit = arguments.duration(kTimeLimit.name, ProblemLimits::kMinTime, ProblemLimits::kMaxTime),
          .memory_limit =
              arguments.size(kMemoryLimit.name, ProblemLimits::kMinMemory, ProblemLimits::kMaxMemory)};
}

Problem Context::with_flags(Problem problem) const {
  if (const std::optional<std::string> file = arguments.text(kSeedFile.name)) {
    const SeedFile seed_file = read_seed_file(*file);
    problem = with_generation(problem, seed_file.generation.value_or(input::kLatestGeneration));
    problem.seed = seed_file.seed;
    problem.seed_source = SeedSource::elsewhere;
  }
  use_program_flags(arguments, problem);
  if (const std::optional<std::string> text = arguments.text(kTolerance.name)) {
    const std::optional<double> tolerance = parse_decimal(*text);
    if (tolerance.value_or(-1) < 0)
      throw UserError({kTolerance.name}, "expected a number such as 1e-6, found " + quote(*text));
    problem.replace_comparison({.tolerance = tolerance});
  }
  if (const std::optional<Yaml> recursion = scalar(arguments, kRecursion.name))
    problem.recursion = read_recursion(*recursion);
  if (arguments.has("--ignore-case")) {
    if (!problem.checkers.empty() || problem.interactor() != nullptr)
      throw UserError(
          {"--ignore-case"},
          "it has no effect here, because a checker or interactor of the problem judges the output");
    problem.ignore_case();
  }
  const std::optional<Yaml> input = scalar(arguments, "--input-file");
  const std::optional<Yaml> output = scalar(arguments, "--output-file");
  const Yaml* input_name = input ? &*input : nullptr;
  const Yaml* output_name = output ? &*output : nullptr;
  use_named_files(input_name, output_name, problem);
  return problem;
}

Config Context::config(const fs::path& folder) {
  // With --gradescope the solution is a student's, and so may be any config file near it, which is not read.
  const bool is_user_solution = !arguments.has("--gradescope");
  Config config = is_user_solution ? load_config(folder) : Config{.setup = {.allows_outside_headers = false}};
  if (!is_user_solution && arguments.has("-I")) status.note("-I has no effect with --gradescope");
  Yaml flags{.kind = Yaml::Kind::mapping};
  for (const auto& [flag, key] :
       {std::pair("-I", "include"), {"-D", "define"}, {"-U", "undefine"}, {"--template", "template"}}) {
    Yaml values{.kind = Yaml::Kind::list};
    for (const std::string& value : arguments.all(flag))
      values.children.push_back({.where = {flag}, .scalar = value});
    flags.members.push_back({{.scalar = key}, std::move(values)});
  }
  if (const std::optional<Yaml> standard = scalar(arguments, "--std"))
    flags.members.push_back({{.scalar = "std"}, *standard});
  add_config(flags, fs::current_path(), true, config);
  for (const std::string& notice : config.notices) status.note(notice);
  return config;
}

ProgramFile Context::user_solution(const fs::path& path, const Config& config) const {
  ProgramFile file{.path = path,
                   .language = arguments.text("--language"),
                   .setup = std::make_shared<UserSetup>(config.setup)};
  if (file.language || config.preferred_languages.empty()) return file;
  const LanguageTable table = LanguageTable::load(config.languages);
  for (const std::string& name : config.preferred_languages) {
    if (table.named(name).matches_extension(path)) file.language = name;
  }
  return file;
}

std::shared_ptr<const input::Description> Context::description() const {
  const std::optional<std::string> text = arguments.text("--input");
  if (!text) return nullptr;
  return std::make_shared<const input::Description>(
      input::compile(input::parse_inline({*text, {"--input", 1, 1}})));
}

std::string Context::command_line(const std::vector<std::string>& words,
                                  const std::vector<std::string>& options) const {
  std::string line = shell_quote(program);
  for (const std::string& word : words) line += " " + shell_quote(word.starts_with('-') ? "./" + word : word);
  for (const std::string& option : options) {
    for (const std::string& value : arguments.all(option)) {
      line += " " + option;
      if (!value.empty()) line += " " + shell_quote(value);
    }
  }
  return line;
}

void Context::print(std::string_view text) {
  status.print([&] {
    if (write_all(STDOUT_FILENO, without_hidden_prefixes(text))) return;
    if (errno == EPIPE) throw Interrupted();
    // This is not a JudgeError, because that could be mistaken for a fault of the problem.
    throw std::runtime_error(with_errno("cannot write to standard output"));
  });
}

void Context::print_error(const std::exception& error) {
  status.clear();
  // A message that starts with file:line gets no prefix, so that editors can jump to that place.
  const auto* user_error = dynamic_cast<const UserError*>(&error);
  const bool starts_with_place = user_error != nullptr && user_error->has_line;
  std::ignore = write_all(STDERR_FILENO, (starts_with_place ? "" : "judge: ") +
                                             printable(without_hidden_prefixes(error.what())) + "\n");
}

std::string read_file_or_stdin(const std::string& name, Size limit) {
  const Fd file(name == "-" ? ::dup(STDIN_FILENO) : ::open(name.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::string text;
  std::string chunk(kib(64).bytes, ' ');
  while (file) {
    wait_unless_interrupted(file.get(), kNoTimeout);
    const ssize_t count = ::read(file.get(), chunk.data(), chunk.size());
    if (count == 0) return text;
    if (count < 0) break;
    text.append(chunk, 0, static_cast<size_t>(count));
    if (text.size() > limit.bytes)
      throw UserError({name}, "it is larger than the limit of " + to_text(limit));
  }
  throw UserError({name}, with_errno("cannot read it"));
}

std::vector<Argument> with_solution_arguments(std::vector<Argument> arguments) {
  using enum Argument::Arity;
  arguments.insert(
      arguments.end(),
      {kLanguage,
       kTolerance,
       {"--ignore-case", "Accept an output in any letter case"},
       {"--input-file", "The file that the solution reads, in place of standard input", "NAME"},
       {"--output-file", "The file that the solution writes, in place of standard output", "NAME"},
       kTimeLimit,
       kMemoryLimit,
       kRecursion,
       kIncludeFolder,
       {"-D", "Define a macro of C or C++, such as LOCAL or N=5", "NAME", any},
       {"-U", "Undefine a macro, such as ONLINE_JUDGE", "NAME", any},
       {"--std", "The standard of C or C++, such as c++17", "STANDARD"},
       {"--sanitize", "Check C and C++ for memory errors and undefined behaviour, under wider limits"}});
  return arguments;
}

Strings solution_options() {
  Strings names;
  for (const Argument& argument : with_solution_arguments({})) names.push_back(argument.name);
  names.emplace_back("--isolation");
  return names;
}

}  // namespace judge::cli
