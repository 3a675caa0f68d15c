#pragma once

// Type-checks the nodes of an expression as the parser builds them, and folds constants.

#include "judge/core/input/expression.h"

namespace judge::input {

// Gives a new node its static type, and replaces an operation on constants by its result. Throws UserError if
// the operands do not suit the operation.
Expression checked_and_folded(Expression node);

// Multiplies a number by 10^exponent, and keeps its source text.
Expression times_power_of_ten(Expression expression, int exponent);

// Throws a UserError whose message is the expression's source followed by `why`.
[[noreturn]] void reject(const Expression& expression, std::string_view why);

}  // namespace judge::input
