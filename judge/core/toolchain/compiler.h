#pragma once

#include "judge/core/toolchain/sources.h"
#include "judge/core/toolchain/toolchain.h"

namespace judge {

// The default limit on the total size of the files that a compiler produces.
constexpr Size kMaxBuildSize = mib(512);

// The result of running a compiler.
struct Compilation {
  bool succeeded = false;
  // The files that the compiler left in its output folder, which is normally out/.
  FileSet built;
  // The headers that the compiler read from outside the sources, if the language has `lists_headers`.
  Strings headers;
  // What the compiler printed, or the judge's explanation of why it failed.
  std::string message;
  // Whether the compiler was stopped by its time limit or a signal, which may be the machine's fault.
  bool was_stopped = false;
};

// Extra inputs, such as a precompiled header, that make a compilation faster without changing its result.
struct PrecompiledInputs {
  // An extra folder that the compiler may read, or an empty path.
  fs::path folder;
  // Arguments to put before the compiler's other arguments.
  Strings arguments;
  // Files to put in the compiler's working folder.
  BlobSet files;

  [[nodiscard]] bool empty() const { return folder.empty() && files.empty(); }
};

class CompileServer;

// Removes the flags in `remove` from `flags`, and then appends the flags in `add`.
void change_flags(Strings& flags, const Strings& add, const Strings& remove = {});

// Runs a language's tools in a sandbox.
struct Compiler {
  const Language& language;
  const Toolchain& toolchain;
  const Isolation& isolation;
  const Workspace& workspace;
  // A running compiler to try before starting a new one, or null.
  CompileServer* server = nullptr;

  // Compiles the sources, and tries the language's fallbacks if that fails.
  [[nodiscard]] Compilation compile(const Sources& sources, const PrecompiledInputs& precompiled = {}) const;

  // Runs one command in a scratch folder that contains `files`. The result's message is everything that the
  // command printed, and its `built` files are those left in `output_folder`.
  [[nodiscard]] Compilation run(const Strings& command, const FileSet& files,
                                const PrecompiledInputs& precompiled = {},
                                const CompileLimits& overrides = {},
                                const std::string& output_folder = "out") const;

  // Returns what the compiler's sandbox may read and do.
  [[nodiscard]] SandboxProfile sandbox_profile(const Limits& limits) const;
  // Returns the request that runs `command` with the language's compile limits, or with `overrides` where
  // those are set.
  [[nodiscard]] RunRequest request(Strings command, const CompileLimits& overrides) const;

  // Returns a command from the language table with its placeholders filled in. {sources} becomes `units`, or
  // just `source` if `units` is empty.
  [[nodiscard]] Strings command_line(const Strings& pattern, const std::string& source, const Strings& flags,
                                     const Strings& units = {}) const;
};

}  // namespace judge
