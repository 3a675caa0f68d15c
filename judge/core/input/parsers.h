#pragma once

// The parsers for the pieces of a description. All of them throw UserError, with the place of the mistake.

#include "judge/core/input/layout.h"
#include "judge/core/input/outline.h"
#include "judge/core/input/scope.h"
#include "judge/core/input/tokens.h"
#include "judge/core/input/type.h"

namespace judge::input {

// The maximum number of decimals of a `real` or a number literal.
constexpr int kMaxDecimals = 15;

// Parses an expression, and stops at the first token that cannot continue it.
Expression parse_expression(Tokens& tokens, const Scope& scope);

// Checks that the expression is a single number with at most this many decimals, and scales it to have
// exactly that many.
Expression as_number(Expression expression, int decimals = 0);

// Parses a `where` condition, in which prev() and other() are allowed. For a list, `item` is the static type
// of an item, which the condition calls `it`. For a repeat, `item` is empty.
WhereCondition parse_where(Tokens& tokens, Scope scope, std::optional<StaticType> item);
// Parses a whole snippet as an integer expression or a condition.
Expression parse_number(const Snippet& snippet, const Scope& scope);

// Returns an expression that is just this number.
Expression constant(int64_t number, const Location& where);

// Parses a whole snippet as a type, such as `list(n, int(1, 9))`.
Type parse_type(const Snippet& snippet, const Scope& scope);
// Parses a whole snippet as a size: an expression, or `int(low, high)` for a size that the input does not
// state.
Count parse_count(const Snippet& snippet, const Scope& scope);
// Parses a repeat's `layout:`. It may only use names from the repeat's body, whose slots start at
// `first_body_slot`.
Layout parse_layout(const Snippet& snippet, const Scope& scope, Slot first_body_slot);

// Parses the form of a description that fits on a command line, such as
// `n: int(1, 9), k: int(1, n); repeat k { x: int(1, n) }`. A newline may stand for a `;`, and `#` starts a
// comment.
Outline parse_inline(const Snippet& snippet);

}  // namespace judge::input
