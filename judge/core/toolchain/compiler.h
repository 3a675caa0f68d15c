#pragma once

#include "judge/core/toolchain/sources.h"
#include "judge/core/toolchain/toolchain.h"

namespace judge {

constexpr Size kMaxBuildSize = mib(512);

struct Compilation {
  bool succeeded = false;
  FileSet built;             // what it left in out/
  Strings headers;           // that it read from outside the sources, if it tells
  std::string message;       // why it failed
  bool was_stopped = false;  // by its time limit or a signal, which may be due to the machine
};

// What makes a compile faster, and changes nothing else.
struct PrecompiledInputs {
  fs::path folder;    // that the compiler may read; or empty
  Strings arguments;  // its first
  BlobSet files;      // in its working folder

  [[nodiscard]] bool empty() const { return folder.empty() && files.empty(); }
};

class CompileServer;

void change_flags(Strings& flags, const Strings& add, const Strings& remove = {});

// Runs a language's tools in a sandbox.
struct Compiler {
  const Language& language;
  const Toolchain& toolchain;
  const Isolation& isolation;
  const Workspace& workspace;
  CompileServer* server = nullptr;  // to try first

  // Compiles the sources, and tries the language's fallbacks if that fails.
  [[nodiscard]] Compilation compile(const Sources& sources, const PrecompiledInputs& head_start = {}) const;

  // Runs one command among these files. The message is everything it printed, and what it built is in
  // `collected`.
  [[nodiscard]] Compilation run(const Strings& command, const FileSet& files,
                                const PrecompiledInputs& head_start = {}, const CompileLimits& own = {},
                                const std::string& collected = "out") const;

  // How its tools are confined and started.
  [[nodiscard]] SandboxProfile sandbox_profile(const Limits& limits) const;
  [[nodiscard]] RunRequest request(Strings command, const CompileLimits& own) const;

  // A command from the table, made ready to run.
  [[nodiscard]] Strings command_line(const Strings& pattern, const std::string& source, const Strings& flags,
                                     const Strings& units = {}) const;
};

}  // namespace judge
