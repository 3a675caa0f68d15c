#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>

#include "judge/core/toolchain/compile_server.h"
#include "judge/core/toolchain/precompiled.h"
#include "judge/core/toolchain/program.h"

namespace judge {

struct Build {
  std::shared_ptr<const Program> program;  // null if the sources do not compile
  std::string message;                     // why not
  Strings notes;                           // likely causes, should the program fail
  bool was_stopped = false;                // the compiler, by its time limit or a signal
  std::string warnings;                    // if they are asked for, and the compiler had to run
};

enum class Caching {
  on,
  write_only,
  if_slow,  // A class of quick builds would only push out what is worth keeping.
};

// Turns sources into programs, through the cache. Safe for several threads. Everything passed to the
// constructor must outlive the builder and its programs.
class Builder {
 public:
  Builder(const LanguageTable& table, const Isolation& isolation, const Workspace& workspace, Cache& cache,
          Notify notify);

  [[nodiscard]] const LanguageTable& table() const { return table_; }
  // Found once. Throws MissingToolchain.
  const Toolchain& toolchain(const Language& language);
  // Changes with the toolchain, and with how the language is built and run. Throws MissingToolchain.
  std::string toolchain_key(const Language& language);
  // That, and any other under which a stored result still holds.
  std::set<std::string> toolchain_keys(const Language& language);
  Compiler compiler(const Language& language);
  // For sources like these. Null if their language has none.
  Precompiled* precompiled(const Sources& sources);

  // From now on, where a language can, for the user's own solutions.
  void keep_compilers() { keeps_compilers_ = true; }

  // Sources that do not compile are a result. A toolchain that compiles nothing throws MissingToolchain.
  // A named owner has only a small share of the cache, in which its latest builds replace its earlier ones.
  Build build(const Sources& sources, Caching caching = Caching::on, const std::string& owner = "");

 private:
  Compilation compile(const Sources& sources);
  void require_working(const Language& language);
  void keep_build(const std::string& entry, const Blob& built, const std::string& owner);

  const LanguageTable& table_;
  const Isolation& isolation_;
  const Workspace& workspace_;
  Cache& cache_;
  Notify notify_;
  SandboxPool sandboxes_;
  std::recursive_mutex mutex_;
  std::map<const Language*, Toolchain> toolchains_;
  std::map<std::pair<const Language*, Strings>, Precompiled> precompiled_;  // by flags
  std::map<std::string, std::deque<std::pair<std::string, size_t>>>
      kept_builds_;  // by owner: entries and their sizes, the oldest first
  std::atomic<bool> keeps_compilers_ = false;
  std::map<const Language*, CompileServer> servers_;
};

}  // namespace judge
