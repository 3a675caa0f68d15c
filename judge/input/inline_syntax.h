#pragma once

#include "judge/input/outline.h"

namespace judge::input {

// The form of a description that fits a command line: `n: int(1, 9), k: int(1, n); repeat k { x: int(1, n)
// }`. Throws UserError.
Outline parse_inline(const Snippet& snippet);

}  // namespace judge::input
