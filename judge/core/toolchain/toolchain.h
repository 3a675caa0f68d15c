#pragma once

#include "judge/core/sandbox/sandbox.h"
#include "judge/core/support/error.h"
#include "judge/core/toolchain/language.h"

namespace judge {

// Thrown when a language is not installed, or is installed in a way that the sandbox cannot use.
class MissingToolchain : public UserError {
 public:
  using UserError::UserError;
};

// A language's compiler or interpreter, as it is installed on this machine.
struct Toolchain {
  // The path of the real program, after links and version managers' shims are resolved.
  fs::path tool;
  // A string that changes when the tool is replaced, or when a file that the user added to its `paths`
  // changes.
  std::string identity;
  // The values of {tool}, {prefix} and {runtime} in the language's commands.
  Variables variables;
  // The paths that a built program may read.
  std::vector<fs::path> run_paths;
  // The paths that the compiler may read, which include `run_paths`.
  std::vector<fs::path> compile_paths;
  // The identity of an installation that comes earlier on PATH but was skipped because only the current
  // sandbox tier can reach it, or an empty string. Results that were stored under that identity remain valid
  // while it is unchanged.
  std::string skipped_identity;

  // Returns the environment for a program of this toolchain, as NAME=VALUE strings: the variables in `extra`,
  // and defaults for PATH and LANG.
  [[nodiscard]] Strings environment(const Variables& extra) const;
};

// Returns whether the file is in a folder that only the system's packages change, such as /usr but not
// /usr/local.
bool is_system_file(const fs::path& path);

// Returns a hash of the files' names, sizes and times, which changes if any of the files does.
std::string stamp_of(const Strings& files);

bool is_installed(const Language& language);

// Finds the language's toolchain on PATH or in the usual folders. It takes the first installation that every
// sandbox tier can reach, or else the first that the tier of `isolation` can reach. Throws MissingToolchain
// if there is none.
Toolchain find_toolchain(const LanguageTable& table, const Language& language, const Isolation& isolation);

}  // namespace judge
