// Finds out facts about a Python source without running it.
#pragma once

#include "judge/core/toolchain/language.h"

namespace judge {

// Returns the dotted names of the modules that the source may import, with each package before its
// submodules. A relative name keeps its leading dots.
Strings python_imports(std::string_view source);

// Returns whether the source is written for Python 2 only: it uses syntax such as the print statement, or a
// name that Python 3 lacks.
bool is_python_2(std::string_view source);

// Returns whether a function in the source may call itself, directly or indirectly, while the source does not
// set the recursion limit.
bool may_need_deep_recursion(std::string_view source);

// Returns the source in an encoding that Python can read. Python assumes UTF-8 unless a source declares
// another encoding, so a source that is not UTF-8 and declares no other encoding is converted from Latin-1.
std::string as_python_reads(std::string source);

}  // namespace judge
