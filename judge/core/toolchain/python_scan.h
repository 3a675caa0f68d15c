// What the judge reads from a Python source without running it.
#pragma once

#include "judge/core/toolchain/language.h"

namespace judge {

// The dotted names that it may import, each after its packages. A relative one keeps its leading dots.
Strings python_imports(std::string_view source);

// Whether it has a print statement, or uses a name that only Python 2 has.
bool is_python_2(std::string_view source);

// Whether one of its functions may call itself, directly or through others, and it leaves the limit on that
// alone.
bool may_need_deep_recursion(std::string_view source);

// Python takes a source for UTF-8 unless it says otherwise. One that is not, and does not say, is read as
// Latin-1.
std::string as_python_reads(std::string source);

}  // namespace judge
