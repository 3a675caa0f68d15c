#pragma once

// Integers of any length ("big numbers"), stored as Values. They are kept as decimal text, so that a number
// of a million digits is read, written, compared and added in linear time.

#include <optional>

#include "judge/core/input/expression.h"

namespace judge::input {

// The maximum number of digits of a power of ten, such as the bound in `int(1, 10^1000)`.
constexpr size_t kMaxDigits = 10'000'000;

// Converts a 128-bit integer to a Value, which is a plain number if it fits in 64 bits.
Value big_of(Int128 number);
// Converts an integer Value to 128 bits. Returns nothing if its text is longer than 36 characters.
std::optional<Int128> int128_of(const Value& integer);
// Returns the decimal digits of an integer, without its sign.
std::string digits_of(const Value& integer);
// Returns the integer with these decimal digits, which may start with zeros.
Value from_digits(std::string digits, bool negative);

Value negated(const Value& integer);
Value plus(const Value& a, const Value& b);

// Evaluates an arithmetic operation whose static type is big. Throws EvaluationError.
Value evaluate_big(const Expression& expression, const Environment& environment);
// Evaluates any integer expression, big or not, without limiting the result to 64 bits.
Value evaluate_exactly(const Expression& expression, const Environment& environment);

}  // namespace judge::input
