#pragma once

#include "judge/core/toolchain/language.h"

namespace judge {

// A place in a submission's source that uses code which the grading policy forbids.
struct ForbiddenUse {
  // The entry of the policy's `forbid` list that was found, such as "std::sort".
  std::string pattern;
  std::string file;
  size_t line = 0;
};

// Returns the first use of each pattern in each file. A pattern is a sequence of tokens, and matches in any
// spacing, but not in comments or strings. It also matches other ways to write the same code: `std::sort`
// matches a bare `sort` in a source that opens `std` and does not define `sort` itself, and `import heapq`
// matches any import of that Python module.
std::vector<ForbiddenUse> find_forbidden_uses(const FileSet& files, const Language& language,
                                              const Strings& patterns);

}  // namespace judge
