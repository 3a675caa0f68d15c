#pragma once

#include "judge/sandbox/sandbox.h"
#include "judge/support/error.h"
#include "judge/toolchain/language.h"

namespace judge {

// The language is not installed, or not so that the sandbox can use it.
class MissingToolchain : public UserError {
 public:
  using UserError::UserError;
};

// A language's compiler or interpreter as installed here.
struct Toolchain {
  fs::path tool;         // the real program, behind any links and shims
  std::string identity;  // changes when the tool is replaced
  Variables variables;   // {tool}, {prefix} and {runtime}
  std::vector<fs::path> run_paths;
  std::vector<fs::path> compile_paths;

  // The NAME=VALUE list for a program of this toolchain: `own`, and the few that all get.
  [[nodiscard]] Words environment(const Variables& own) const;
};

// The first installation on PATH, or in the usual places, that the sandbox can reach. Throws
// MissingToolchain.
Toolchain find_toolchain(const LanguageTable& table, const Language& language, const Isolation& isolation);

}  // namespace judge
