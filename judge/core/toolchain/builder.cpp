#include "judge/core/toolchain/builder.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"
#include "judge/core/support/scheduler.h"
#include "judge/core/support/text.h"
#include "judge/core/support/units.h"

namespace judge {
namespace {

constexpr size_t kIdleSandboxesForACore = 8;

// Covers how the program is run too, because the answers of a reference are kept under it.
std::string key_of(const Sources& sources, const std::string& toolchain) {
  const Language& language = *sources.language;
  Packer packer;
  const auto add_fallbacks = [&](const std::vector<Fallback>& fallbacks) {
    for (const Fallback& fallback : fallbacks) packer(fallback.when, fallback.add, fallback.remove);
  };
  packer(language.flags, language.compile, language.compile_environment, language.files, language.run,
         language.environment, sources.files, sources.source, sources.main, sources.units);
  add_fallbacks(language.fallbacks);
  if (!sources.flags.empty()) packer(sources.flags);
  if (sources.recursion == Recursion::stock) packer(sources.recursion);
  if (sources.keeps_messages) packer(std::string("keeps messages"));
  if (sources.sanitize) packer(language.sanitize->add, language.sanitize->remove);
  if (sources.signature && language.driver) {
    packer(language.driver->compile);
    add_fallbacks(language.driver->fallbacks);
  }
  return hash_of({"build 1", toolchain, packer.bytes()});
}

std::string key_of(const Language& language, const std::string& toolchain) {
  const Sources none{.language = &language, .signature = Signature()};
  return hash_of({key_of(none, toolchain),
                  Packer()(language.runtime_memory, language.compile_time, language.compile_memory).bytes()});
}

// A build is kept under the state of the files that the compiler read besides the sources, and the list of
// those under the sources' own key.
std::string entry_of(const std::string& key, const Strings& headers) {
  return hash_of({key, stamp_of(headers)});
}

// The system's headers change without changing what a program does.
std::string program_key(const std::string& key, Strings headers) {
  std::erase_if(headers, is_system_file);
  return headers.empty() ? key : entry_of(key, headers);
}

std::string for_the_user(std::string_view message, const Sources& sources) {
  return std::string(trim(sources.shown_paths.empty()
                              ? replace_all(message, sources.source, sources.shown_name)
                              : with_paths(message, sources.shown_paths)));
}

// GCC's warnings would push its errors off the screen.
std::string without_warnings(std::string_view message) {
  std::string kept;
  bool in_warning = false;
  for (const std::string_view line : split_lines(message)) {
    if (!line.starts_with(' ') && !contains(line, ": note: ")) in_warning = contains(line, ": warning: ");
    if (!in_warning) kept.append(line).push_back('\n');
  }
  return kept;
}

bool blames_head_start(std::string_view message) {
  return std::ranges::any_of(
      std::array{".gch", "PCH", "precompiled", "internal compiler error", "A fatal error has",
                 "Error occurred during init", "go-build", "could not import"},
      [&](const char* sign) { return contains(message, sign); });
}

}  // namespace

Builder::Builder(const LanguageTable& table, const Isolation& isolation, const Workspace& workspace,
                 Cache& cache, Notify notify)
    : table_(table),
      isolation_(isolation),
      workspace_(workspace),
      cache_(cache),
      notify_(std::move(notify)),
      sandboxes_(isolation, workspace, kIdleSandboxesForACore * physical_cores()) {}

const Toolchain& Builder::toolchain(const Language& language) {
  const std::scoped_lock lock(mutex_);
  if (!toolchains_.contains(&language))
    toolchains_.emplace(&language, find_toolchain(table_, language, isolation_));
  return toolchains_.at(&language);
}

std::string Builder::toolchain_key(const Language& language) {
  return key_of(language, toolchain(language).identity);
}

std::set<std::string> Builder::toolchain_keys(const Language& language) {
  return {toolchain_key(language), key_of(language, toolchain(language).skipped_identity)};
}

Compiler Builder::compiler(const Language& language) {
  return {language, toolchain(language), isolation_, workspace_};
}

Precompiled* Builder::precompiled(const Sources& sources) {
  const Language& language = *sources.language;
  if (!language.precompile) return nullptr;
  // A header is of use only under the flags that change its meaning.
  Strings flags = language.flags;
  std::ranges::copy_if(sources.flags, std::back_inserter(flags), [](const std::string& flag) {
    return flag.starts_with("-std=") || flag.starts_with("-U") || flag.starts_with("-D_") ||
           flag == "-DNDEBUG";
  });
  if (sources.sanitize) change_flags(flags, language.sanitize->add, language.sanitize->remove);
  const std::scoped_lock lock(mutex_);
  return &precompiled_.try_emplace({&language, flags}, compiler(language), flags, cache_, notify_)
              .first->second;
}

Compilation Builder::compile(const Sources& sources) {
  const Language& language = *sources.language;
  Compiler tools = compiler(language);
  if (keeps_compilers_ && sources.is_user_solution && language.kept_compiler) {
    const std::scoped_lock lock(mutex_);
    tools.server = &servers_.try_emplace(&language, compiler(language)).first->second;
  }
  Precompiled* kept = tools.server == nullptr ? precompiled(sources) : nullptr;
  const PrecompiledInputs precompiled = kept != nullptr ? kept->inputs_for(sources) : PrecompiledInputs();
  Compilation result = tools.compile(sources, precompiled);
  if (!result.succeeded && !precompiled.empty() && blames_head_start(result.message)) {
    result = tools.compile(sources);
    if (result.succeeded) kept->discard();
  }
  return result;
}

void Builder::require_working(const Language& language) {
  if (language.sample.empty()) return;
  const Sources sample = sources_from_text(language.sample, language);
  const std::string key = hash_of({"works", key_of(sample, toolchain(language).identity),
                                   Packer()(isolation_.tier, ::geteuid()).bytes()});
  if (cache_.get(Cache::Section::builds, key)) return;
  if (const Compilation result = compile(sample); !result.succeeded) {
    throw MissingToolchain(fmt::format("{} ({}) cannot compile even a correct program in the sandbox:\n{}",
                                       language.name, toolchain(language).tool.native(),
                                       trim(result.message)));
  }
  cache_.put(Cache::Section::builds, key, "");
}

void Builder::keep_build(const std::string& entry, const Blob& built, const std::string& owner) {
  constexpr Size kMaxOfOwner = mib(32);
  if (!owner.empty()) {
    if (built.size() > kMaxOfOwner.bytes) return;
    const std::scoped_lock lock(mutex_);
    std::deque<std::pair<std::string, size_t>>& kept = kept_builds_[owner];
    kept.emplace_back(entry, std::max(built.size(), kib(64).bytes));
    size_t total = 0;
    for (const auto& each : kept) total += each.second;
    for (; total > kMaxOfOwner.bytes; kept.pop_front()) {
      cache_.erase(Cache::Section::builds, kept.front().first);
      total -= kept.front().second;
    }
  }
  cache_.put(Cache::Section::builds, entry, built);
}

Build Builder::build(const Sources& sources, Caching caching, const std::string& owner) {
  constexpr std::chrono::milliseconds kSlow(250);
  const Toolchain& tools = toolchain(*sources.language);
  const std::string key = key_of(sources, tools.identity);
  const std::string list_key = hash_of({"headers", key});
  const bool lists_headers = !sources.language->lists_headers.empty();
  Strings headers;
  if (const std::optional<Blob> list =
          lists_headers ? cache_.get(Cache::Section::builds, list_key) : std::nullopt)
    Unpacker{*list}(headers);
  std::optional<Blob> built = caching != Caching::write_only
                                  ? cache_.get(Cache::Section::builds, entry_of(key, headers))
                                  : std::nullopt;
  // The same sources may have been built under a wider limit.
  if (built && built->size() > sources.limits.program_size.value_or(kMaxBuildSize).bytes) built.reset();
  std::string warnings;
  const std::string messages_key = hash_of({"messages", key});
  if (built && sources.keeps_messages) {
    const std::optional<Blob> kept = cache_.get(Cache::Section::builds, messages_key);
    if (kept) warnings = kept->text();
    if (!kept) built.reset();
  }
  if (!built) {
    const Stopwatch watch;
    // Failures are not kept: they may be due to the machine.
    Compilation result = compile(sources);
    if (!result.succeeded) {
      if (Build plain = sources.fallback ? build(*sources.fallback, caching, owner) : Build();
          plain.program) {
        plain.notes.push_back(
            sources.signature
                ? fmt::format("the class {} cannot be called as the problem asks, so its main was run",
                              sources.signature->class_name)
                : "it does not compile with the files that it does not name, so those were left out");
        return plain;
      }
      require_working(*sources.language);
      std::string message =
          for_the_user(sources.is_user_solution ? without_warnings(result.message) : result.message, sources);
      for (const std::string& hint : sources.hints) message += "\nnote: " + hint;
      return {.message = std::move(message), .was_stopped = result.was_stopped};
    }
    if (sources.keeps_messages ||
        (sources.is_user_solution && contains(lower_case(result.message), "warning")))
      warnings = for_the_user(result.message, sources);
    built = Packer()(std::exchange(result.built, {})).take();
    headers = std::move(result.headers);
    if (caching != Caching::if_slow || watch.elapsed() >= kSlow) {
      keep_build(entry_of(key, headers), *built, owner);
      if (sources.keeps_messages) cache_.put(Cache::Section::builds, messages_key, warnings);
      if (lists_headers) cache_.put(Cache::Section::builds, list_key, Packer()(headers).bytes());
    }
  }
  return {.program = std::make_shared<Program>(sources, tools, *built, program_key(key, headers), sandboxes_),
          .notes = sources.hints,
          .warnings = std::move(warnings)};
}

}  // namespace judge
