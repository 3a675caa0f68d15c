#include "judge/core/toolchain/compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/compile_server.h"
#include "judge/core/toolchain/executable.h"

namespace judge {
namespace {

constexpr Size kMaxMessageSize = mib(8);

// The file in which the compiler lists the headers that it reads, as a rule for make.
constexpr const char* kHeaderListFile = "judge-headers.d";

// Returns the absolute paths in a compiler's dependency rules for make, except those in the judge's workspace
// or in /proc.
Strings headers_in(std::string_view rules, const fs::path& workspace) {
  std::set<std::string> paths;
  std::string word;
  for (size_t at = 0; at <= rules.size(); ++at) {
    const std::string_view rest = rules.substr(at);
    // In a rule for make, these sequences stand for their second character.
    if (rest.starts_with("\\ ") || rest.starts_with("\\#") || rest.starts_with("$$")) {
      word += rules[++at];
    } else if (!rest.empty() && !is_space(rest.front())) {
      word += rest.front();
    } else {
      if (word.starts_with('/') && !is_within(word, workspace) && !is_within(word, "/proc"))
        paths.insert(word);
      word.clear();
    }
  }
  return {paths.begin(), paths.end()};
}

// Turns a successful compilation into a failure if it produced no executable. That happens when the source is
// a library.
Compilation require_executable(Compilation compilation, const Language& language) {
  constexpr std::string_view kProgramPrefix = "{program}/";
  const std::string& run_command = language.run.front();
  if (!compilation.succeeded || language.interpreted || !run_command.starts_with(kProgramPrefix))
    return compilation;
  const auto program = compilation.built.find(run_command.substr(kProgramPrefix.size()));
  if (program != compilation.built.end() &&
      (inspect_executable(program->second) || program->second.starts_with("#!")))
    return compilation;
  return {.message = "it compiles, but to a library and not to a program: it needs a main program\n" +
                     compilation.message};
}

std::string too_large_message(const Limits& limits) {
  return "the compiled program would be larger than " + to_text(limits.file) +
         "; a large array with an initial value is stored in it whole";
}

// Returns what the compiler printed. If it exceeded a limit, was killed or failed silently, a line that says
// so comes first.
std::string compiler_message(const RunOutcome& outcome, const Limits& limits) {
  std::string printed = outcome.output.text();
  const Usage& usage = outcome.usage;
  std::string cause;
  if (usage.stopped == Usage::Stop::cpu || usage.stopped == Usage::Stop::wall) {
    cause = "did not finish within " + to_text(limits.cpu);
  } else if (usage.stopped == Usage::Stop::memory) {
    cause = "needed more than " + to_text(limits.memory) + " of memory";
  } else if (outcome.output.size() > limits.output.bytes) {
    cause = "printed more than " + to_text(limits.output) + " of messages";
  } else if (!usage.succeeded() && contains(printed, "File size limit exceeded")) {
    // GCC reports the file size limit as an internal error, which would mislead the user.
    return too_large_message(limits);
  } else if (!usage.succeeded() && (usage.signal != 0 || trim(printed).empty())) {
    cause = describe_ending(usage);
  }
  return cause.empty() ? printed : fmt::format("the compiler {}\n{}", cause, printed);
}

// Shortens a long message. It keeps the start, which has the first errors, and the last lines, where a
// linker's errors follow any number of warnings.
Compilation abridged(Compilation compilation) {
  constexpr size_t kKeptStartSize = size_t{28} << 10U;
  constexpr size_t kKeptEndSize = size_t{4} << 10U;
  std::string& message = compilation.message;
  if (message.size() > kKeptStartSize + kKeptEndSize) {
    const size_t last_lines = std::min(message.find('\n', message.size() - kKeptEndSize), message.size());
    message = truncated(message, kKeptStartSize) + message.substr(last_lines);
  }
  return compilation;
}

// Returns whether the compiler's message contains any of the markers.
bool mentions(const Compilation& compilation, const Strings& markers) {
  return std::ranges::any_of(
      markers, [&](const std::string& marker) { return contains(compilation.message, marker); });
}

}  // namespace

void change_flags(Strings& flags, const Strings& add, const Strings& remove) {
  for (const std::string& flag : remove) std::erase(flags, flag);
  flags.insert(flags.end(), add.begin(), add.end());
}

Strings Compiler::command_line(const Strings& pattern, const std::string& source, const Strings& flags,
                               const Strings& units) const {
  Variables variables = toolchain.variables;
  variables["source"] = source;
  Strings command = expand(pattern, variables, flags);
  if (const auto placeholder = std::ranges::find(command, "{sources}"); placeholder != command.end()) {
    const Strings names = units.empty() ? Strings{source} : units;
    command.insert(command.erase(placeholder), names.begin(), names.end());
  }
  return command;
}

SandboxProfile Compiler::sandbox_profile(const Limits& limits) const {
  return {.readable = toolchain.compile_paths, .may_fork = true, .scratch_size = limits.memory};
}

RunRequest Compiler::request(Strings command, const CompileLimits& overrides) const {
  const Duration time = overrides.time.value_or(language.compile_time);
  const Limits limits{.cpu = time,
                      .wall = 2 * time,
                      .memory = overrides.memory.value_or(language.compile_memory),
                      .output = kMaxMessageSize,
                      .file = overrides.program_size.value_or(kMaxBuildSize)};
  Variables environment = language.environment;
  // Variables with a placeholder are meant for running the program, not for compiling it.
  std::erase_if(environment, [](const auto& entry) { return contains(entry.second, "{"); });
  for (const auto& [name, value] : language.compile_environment) environment[name] = value;
  if (!language.lists_headers.empty()) environment[language.lists_headers] = kHeaderListFile;
  return {std::move(command), toolchain.environment(environment), limits, Streams::merged};
}

Compilation Compiler::run(const Strings& command, const FileSet& files, const PrecompiledInputs& precompiled,
                          const CompileLimits& overrides, const std::string& output_folder) const {
  RunRequest run_request = request(command, overrides);
  run_request.arguments.insert(run_request.arguments.begin() + 1, precompiled.arguments.begin(),
                               precompiled.arguments.end());
  const Limits& limits = run_request.limits;
  SandboxProfile profile = sandbox_profile(limits);
  if (!precompiled.folder.empty()) profile.readable.push_back(precompiled.folder);
  BlobSet scratch = precompiled.files;
  scratch.insert(files.begin(), files.end());
  scratch.try_emplace("out/");

  Sandbox sandbox(isolation, workspace, profile);
  const RunOutcome outcome = sandbox.run(run_request, "", scratch);
  Compilation result{.succeeded = outcome.usage.succeeded()};
  result.message = replace_all(compiler_message(outcome, limits), sandbox.scratch_path().native() + "/", "");
  // When the kernel kills cc1plus or the like, the gcc front end survives and prints "Killed signal
  // terminated".
  const Usage::Stop stop = outcome.usage.stopped;
  result.was_stopped = stop == Usage::Stop::cpu || stop == Usage::Stop::wall ||
                       (stop == Usage::Stop::none && (outcome.usage.signal == SIGKILL ||
                                                      contains(outcome.output, "Killed signal terminated")));
  std::optional<FileSet> built =
      result.succeeded ? sandbox.collect(output_folder, limits.file) : std::nullopt;
  if (built) {
    result.built = std::move(*built);
    result.headers =
        headers_in(sandbox.collect_file(kHeaderListFile, kMaxMessageSize).value_or(""), workspace.path());
  } else if (result.succeeded) {
    result.succeeded = false;
    result.message = too_large_message(limits);
  }

  std::error_code ignored;
  if (!result.succeeded && fs::space(workspace.path(), ignored).available < mib(16).bytes) {
    throw ShortageError("cannot compile: the disk that holds " + workspace.path().native() + " is full");
  }
  return result;
}

Compilation Compiler::compile(const Sources& sources, const PrecompiledInputs& precompiled) const {
  const Driver* driver = sources.signature && language.driver ? &*language.driver : nullptr;
  const Strings& pattern = driver != nullptr && !driver->compile.empty() ? driver->compile : language.compile;
  if (pattern.empty()) return {.succeeded = true};
  std::vector<Fallback> untried = language.fallbacks;
  if (driver != nullptr) untried.insert(untried.end(), driver->fallbacks.begin(), driver->fallbacks.end());
  Strings flags = language.flags;

  const auto attempt_with = [&](const Strings& command_pattern, const Strings& command_flags) {
    const Strings command = command_line(command_pattern, sources.source, command_flags, sources.units);
    std::optional<Compilation> served =
        server != nullptr ? server->compile(command, sources.files) : std::nullopt;
    return require_executable(
        served ? std::move(*served) : run(command, sources.files, precompiled, sources.limits), language);
  };
  if (sources.is_user_solution) change_flags(flags, language.warnings.add, language.warnings.remove);
  change_flags(flags, sources.flags);
  if (sources.sanitize) change_flags(flags, language.sanitize->add, language.sanitize->remove);

  // Try the language's faster way of building first. Its result stands unless the error may be due to the
  // shortcut, or a fallback may fix it.
  const std::optional<Shortcut>& shortcut = language.shortcut;
  if (shortcut && !sources.sanitize && entry_exists(expand(shortcut->needs, toolchain.variables))) {
    Strings shortcut_flags = flags;
    change_flags(shortcut_flags, shortcut->add);
    Compilation attempt =
        attempt_with(shortcut->compile.empty() ? pattern : shortcut->compile, shortcut_flags);
    const auto applies = [&](const Fallback& fallback) { return mentions(attempt, fallback.when); };
    if (attempt.succeeded || attempt.was_stopped ||
        (!mentions(attempt, shortcut->unless) && std::ranges::none_of(untried, applies)))
      return abridged(std::move(attempt));
  }
  // Each fallback whose `when` matches the error is tried once. If none helps, the first error is the one to
  // report.
  std::optional<Compilation> first_failure;
  while (true) {
    Compilation attempt = attempt_with(pattern, flags);
    if (attempt.succeeded) return abridged(std::move(attempt));
    const auto fallback = std::ranges::find_if(
        untried, [&](const Fallback& candidate) { return mentions(attempt, candidate.when); });
    if (!first_failure) first_failure = std::move(attempt);
    if (fallback == untried.end()) return abridged(std::move(*first_failure));
    change_flags(flags, fallback->add, fallback->remove);
    untried.erase(fallback);
  }
}

}  // namespace judge
