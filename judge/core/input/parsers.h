#pragma once

// From the text of a description to its parts.

#include "judge/core/input/layout.h"
#include "judge/core/input/outline.h"
#include "judge/core/input/scope.h"
#include "judge/core/input/tokens.h"
#include "judge/core/input/type.h"

namespace judge::input {

constexpr int kMaxDecimals = 15;

// Reads as much as makes an expression.
Expression parse_expression(Tokens& tokens, const Scope& scope);

// Requires a single number with at most this many decimals, and gives it exactly that many.
Expression as_number(Expression expression, int decimals = 0);

// A condition that may look at other rounds or items. With a shape, `it` names the item.
WhereCondition parse_where(Tokens& tokens, Scope scope, std::optional<StaticType> item);
// A whole snippet that is a number.
Expression parse_number(const Snippet& snippet, const Scope& scope);

Expression constant(int64_t number, const Location& where);

// Both take a whole snippet, and throw UserError.
Type parse_type(const Snippet& snippet, const Scope& scope);
Count parse_count(const Snippet& snippet, const Scope& scope);
// Its names are those from `first_own` on.
Layout parse_layout(const Snippet& snippet, const Scope& scope, Slot first_own);

// The form of a description that fits a command line: `n: int(1, 9), k: int(1, n); repeat k { x: int(1, n)
// }`. Throws UserError.
Outline parse_inline(const Snippet& snippet);

}  // namespace judge::input
