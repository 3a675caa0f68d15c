#pragma once

#include "judge/core/sandbox/sandbox.h"
#include "judge/core/support/error.h"
#include "judge/core/toolchain/language.h"

namespace judge {

// The language is not installed, or not so that the sandbox can use it.
class MissingToolchain : public UserError {
 public:
  using UserError::UserError;
};

// A language's compiler or interpreter as installed here.
struct Toolchain {
  fs::path tool;         // the real program, behind any links and shims
  std::string identity;  // changes when the tool is replaced, or a file that the user added to it
  Variables variables;   // {tool}, {prefix} and {runtime}
  std::vector<fs::path> run_paths;
  std::vector<fs::path> compile_paths;
  // The identity of one that comes before it on PATH, and that only this tier can reach; or empty. Earlier
  // releases chose that one, and their results hold for as long as it stays the same.
  std::string skipped_identity;

  // The NAME=VALUE list for a program of this toolchain: `own`, and the few that all get.
  [[nodiscard]] Strings environment(const Variables& own) const;
};

// Whether the file is one that only the system's packages change.
bool is_system_file(const fs::path& path);

// Changes if any of these files does.
std::string stamp_of(const Strings& files);

bool is_installed(const Language& language);

// The first installation on PATH, or in the usual places, that every tier can reach, or else that this one
// can. Throws MissingToolchain.
Toolchain find_toolchain(const LanguageTable& table, const Language& language, const Isolation& isolation);

}  // namespace judge
