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

constexpr Size kMaxMessages = mib(8);

constexpr const char* kHeaderList = "judge-headers.d";

// The absolute paths in a rule for make, but for the judge's own.
Strings headers_in(std::string_view rules, const fs::path& workspace) {
  std::set<std::string> paths;
  std::string word;
  for (size_t at = 0; at <= rules.size(); ++at) {
    const std::string_view rest = rules.substr(at);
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

// A library compiles too, and leaves nothing to start.
Compilation if_it_starts(Compilation compilation, const Language& language) {
  constexpr std::string_view kProgram = "{program}/";
  const std::string& start = language.run.front();
  if (!compilation.succeeded || language.interpreted || !start.starts_with(kProgram)) return compilation;
  const auto program = compilation.built.find(start.substr(kProgram.size()));
  if (program != compilation.built.end() &&
      (inspect_executable(program->second) || program->second.starts_with("#!")))
    return compilation;
  return {.message = "it compiles, but to a library and not to a program: it needs a main program\n" +
                     compilation.message};
}

std::string too_large(const Limits& limits) {
  return "the compiled program would be larger than " + to_text(limits.file) +
         "; a large array with an initial value is stored in it whole";
}

std::string explain(const RunOutcome& outcome, const Limits& limits) {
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
    // GCC takes this for a bug of its own.
    return too_large(limits);
  } else if (!usage.succeeded() && (usage.signal != 0 || trim(printed).empty())) {
    cause = describe_ending(usage);
  }
  return cause.empty() ? printed : fmt::format("the compiler {}\n{}", cause, printed);
}

// Keeps the first errors, and the last lines, where a linker's come after any number of warnings.
Compilation abridged(Compilation compilation) {
  constexpr size_t kStart = size_t{28} << 10U;
  constexpr size_t kEnd = size_t{4} << 10U;
  std::string& message = compilation.message;
  if (message.size() > kStart + kEnd) {
    const size_t last_lines = std::min(message.find('\n', message.size() - kEnd), message.size());
    message = truncated(message, kStart) + message.substr(last_lines);
  }
  return compilation;
}

bool mentions(const Compilation& compilation, const Strings& signs) {
  return std::ranges::any_of(signs,
                             [&](const std::string& sign) { return contains(compilation.message, sign); });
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
  if (const auto all = std::ranges::find(command, "{sources}"); all != command.end()) {
    const Strings names = units.empty() ? Strings{source} : units;
    command.insert(command.erase(all), names.begin(), names.end());
  }
  return command;
}

SandboxProfile Compiler::sandbox_profile(const Limits& limits) const {
  return {.readable = toolchain.compile_paths, .may_fork = true, .scratch_size = limits.memory};
}

RunRequest Compiler::request(Strings command, const CompileLimits& own) const {
  const Duration time = own.time.value_or(language.compile_time);
  const Limits limits{.cpu = time,
                      .wall = 2 * time,
                      .memory = own.memory.value_or(language.compile_memory),
                      .output = kMaxMessages,
                      .file = own.program_size.value_or(kMaxBuildSize)};
  Variables environment = language.environment;
  std::erase_if(environment, [](const auto& entry) { return contains(entry.second, "{"); });
  for (const auto& [name, value] : language.compile_environment) environment[name] = value;
  if (!language.lists_headers.empty()) environment[language.lists_headers] = kHeaderList;
  return {std::move(command), toolchain.environment(environment), limits, Streams::merged};
}

Compilation Compiler::run(const Strings& command, const FileSet& files, const PrecompiledInputs& precompiled,
                          const CompileLimits& own, const std::string& collected) const {
  RunRequest order = request(command, own);
  order.arguments.insert(order.arguments.begin() + 1, precompiled.arguments.begin(),
                         precompiled.arguments.end());
  const Limits& limits = order.limits;
  SandboxProfile granted = sandbox_profile(limits);
  if (!precompiled.folder.empty()) granted.readable.push_back(precompiled.folder);
  BlobSet scratch = precompiled.files;
  scratch.insert(files.begin(), files.end());
  scratch["out/"];

  Sandbox sandbox(isolation, workspace, granted);
  const RunOutcome outcome = sandbox.run(order, "", scratch);
  Compilation result{.succeeded = outcome.usage.succeeded()};
  result.message = replace_all(explain(outcome, limits), sandbox.scratch_path().native() + "/", "");
  // A driver reports a compiler proper that the kernel killed.
  const Usage::Stop stop = outcome.usage.stopped;
  result.was_stopped = stop == Usage::Stop::cpu || stop == Usage::Stop::wall ||
                       (stop == Usage::Stop::none && (outcome.usage.signal == SIGKILL ||
                                                      contains(outcome.output, "Killed signal terminated")));
  if (std::optional<FileSet> built =
          result.succeeded ? sandbox.collect(collected, limits.file) : std::nullopt) {
    result.built = std::move(*built);
    result.headers =
        headers_in(sandbox.collect_file(kHeaderList, kMaxMessages).value_or(""), workspace.path());
  } else if (std::exchange(result.succeeded, false)) {
    result.message = too_large(limits);
  }

  std::error_code unknown;
  if (!result.succeeded && fs::space(workspace.path(), unknown).available < mib(16).bytes) {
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

  const auto attempt_with = [&](const Strings& its_pattern, const Strings& all) {
    const Strings command = command_line(its_pattern, sources.source, all, sources.units);
    std::optional<Compilation> served =
        server != nullptr ? server->compile(command, sources.files) : std::nullopt;
    return if_it_starts(
        served ? std::move(*served) : run(command, sources.files, precompiled, sources.limits), language);
  };
  if (sources.is_user_solution) change_flags(flags, language.warnings.add, language.warnings.remove);
  change_flags(flags, sources.flags);
  if (sources.sanitize) change_flags(flags, language.sanitize->add, language.sanitize->remove);

  if (const std::optional<Shortcut>& shortcut = language.shortcut;
      shortcut && !sources.sanitize && entry_exists(expand(shortcut->needs, toolchain.variables))) {
    Strings hasty = flags;
    change_flags(hasty, shortcut->add);
    Compilation attempt = attempt_with(shortcut->compile.empty() ? pattern : shortcut->compile, hasty);
    const auto is_called_for = [&](const Fallback& fallback) { return mentions(attempt, fallback.when); };
    if (attempt.succeeded || attempt.was_stopped ||
        (!mentions(attempt, shortcut->unless) && std::ranges::none_of(untried, is_called_for)))
      return abridged(std::move(attempt));
  }
  std::optional<Compilation> first;
  while (true) {
    Compilation attempt = attempt_with(pattern, flags);
    if (attempt.succeeded) return abridged(std::move(attempt));
    const auto fallback = std::ranges::find_if(
        untried, [&](const Fallback& candidate) { return mentions(attempt, candidate.when); });
    if (!first) first = std::move(attempt);
    if (fallback == untried.end()) return abridged(std::move(*first));
    change_flags(flags, fallback->add, fallback->remove);
    untried.erase(fallback);
  }
}

}  // namespace judge
