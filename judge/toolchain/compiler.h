#pragma once

#include "judge/toolchain/sources.h"
#include "judge/toolchain/toolchain.h"

namespace judge {

struct Compilation {
  bool succeeded = false;
  FileSet built;             // what it left in out/
  Words headers;             // that it read from outside the sources, if it tells
  std::string message;       // why it failed
  bool was_stopped = false;  // by its time limit or a signal, which may be due to the machine
};

// Runs a language's tools in a sandbox.
struct Compiler {
  const Language& language;
  const Toolchain& toolchain;
  const Isolation& isolation;
  const Workspace& workspace;

  // Compiles the sources, and tries the language's fallbacks if that fails. `headers`, unless empty, is one
  // more folder to look for headers in.
  [[nodiscard]] Compilation compile(const Sources& sources, const fs::path& headers = {}) const;

  // Runs one command among these files. The message is everything it printed.
  [[nodiscard]] Compilation run(const Words& command, const FileSet& files, const fs::path& headers = {},
                                const CompileLimits& own = {}) const;

  // A command from the table, made ready to run.
  [[nodiscard]] Words command_line(const Words& pattern, const std::string& source, const Words& flags,
                                   const Words& units = {}) const;
};

}  // namespace judge
