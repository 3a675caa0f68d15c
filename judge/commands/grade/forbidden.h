#pragma once

#include "judge/core/toolchain/language.h"

namespace judge {

// A use of something that a policy forbids.
struct ForbiddenUse {
  std::string pattern;
  std::string file;
  size_t line = 0;
};

// The first use of each pattern in each file. A pattern is a run of tokens. It also stands for the other ways
// to write the same: `sort` where a source opens `std` and has no `sort` of its own, and any import of a
// Python module.
std::vector<ForbiddenUse> find_forbidden_uses(const FileSet& files, const Language& language,
                                              const Strings& patterns);

}  // namespace judge
