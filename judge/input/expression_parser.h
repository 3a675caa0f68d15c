#pragma once

// Parses expressions, checks their shapes and folds constants. All functions throw UserError.

#include "judge/input/scope.h"
#include "judge/input/tokens.h"

namespace judge::input {

constexpr int kMostDecimals = 15;

// Reads as much as makes an expression.
Expression parse_expression(Tokens& tokens, const Scope& scope);

// Requires a single number with at most this many decimals, and gives it exactly that many.
Expression as_number(Expression expression, int decimals = 0);

// A whole snippet that is a number.
Expression parse_number(const Snippet& snippet, const Scope& scope);

Expression constant(int64_t number, const Location& where);

}  // namespace judge::input
