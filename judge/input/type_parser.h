#pragma once

#include "judge/input/scope.h"
#include "judge/input/tokens.h"
#include "judge/input/type.h"

namespace judge::input {

// Both take a whole snippet, and throw UserError.
Type parse_type(const Snippet& snippet, const Scope& scope);
Count parse_count(const Snippet& snippet, const Scope& scope);

}  // namespace judge::input
