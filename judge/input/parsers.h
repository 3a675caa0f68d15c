#pragma once

// From the text of a description to its parts.

#include "judge/input/outline.h"
#include "judge/input/scope.h"
#include "judge/input/tokens.h"
#include "judge/input/type.h"

namespace judge::input {

constexpr int kMostDecimals = 15;

// Reads as much as makes an expression.
Expression parse_expression(Tokens& tokens, const Scope& scope);

// Requires a single number with at most this many decimals, and gives it exactly that many.
Expression as_number(Expression expression, int decimals = 0);

// A whole snippet that is a number.
Expression parse_number(const Snippet& snippet, const Scope& scope);

Expression constant(int64_t number, const Location& where);

// Both take a whole snippet, and throw UserError.
Type parse_type(const Snippet& snippet, const Scope& scope);
Count parse_count(const Snippet& snippet, const Scope& scope);

// The form of a description that fits a command line: `n: int(1, 9), k: int(1, n); repeat k { x: int(1, n)
// }`. Throws UserError.
Outline parse_inline(const Snippet& snippet);

}  // namespace judge::input
