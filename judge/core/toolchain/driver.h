#pragma once

// The program that calls a class-and-method solution, from its language's template.

#include "judge/core/toolchain/language.h"
#include "judge/core/toolchain/signature.h"

namespace judge {

// For the solution `text`, which the compiler knows as `source`. Throws UserError.
std::string driver_text(const Language& language, const Signature& signature, const std::string& source,
                        std::string_view text);

// What such a solution in Java may leave out, on one line.
std::string assumed_java_imports(const Signature& signature, bool has_imports);

}  // namespace judge
