#pragma once

#include "judge/core/toolchain/sources.h"
#include "judge/core/toolchain/toolchain.h"

namespace judge {

constexpr Size kLargestBuild = mib(512);

struct Compilation {
  bool succeeded = false;
  FileSet built;             // what it left in out/
  Words headers;             // that it read from outside the sources, if it tells
  std::string message;       // why it failed
  bool was_stopped = false;  // by its time limit or a signal, which may be due to the machine
};

// What makes a compile faster, and changes nothing else.
struct HeadStart {
  fs::path folder;  // that the compiler may read; or empty
  Words arguments;  // its first
  BlobSet files;    // in its working folder

  [[nodiscard]] bool empty() const { return folder.empty() && files.empty(); }
};

class CompileServer;

void amend(Words& flags, const Words& add, const Words& remove = {});

// Runs a language's tools in a sandbox.
struct Compiler {
  const Language& language;
  const Toolchain& toolchain;
  const Isolation& isolation;
  const Workspace& workspace;
  CompileServer* server = nullptr;  // to try first

  // Compiles the sources, and tries the language's fallbacks if that fails.
  [[nodiscard]] Compilation compile(const Sources& sources, const HeadStart& head_start = {}) const;

  // Runs one command among these files. The message is everything it printed, and what it built is in
  // `collected`.
  [[nodiscard]] Compilation run(const Words& command, const FileSet& files, const HeadStart& head_start = {},
                                const CompileLimits& own = {}, const std::string& collected = "out") const;

  // How its tools are confined and started.
  [[nodiscard]] Role role(const Limits& limits) const;
  [[nodiscard]] Request request(Words command, const CompileLimits& own) const;

  // A command from the table, made ready to run.
  [[nodiscard]] Words command_line(const Words& pattern, const std::string& source, const Words& flags,
                                   const Words& units = {}) const;
};

}  // namespace judge
