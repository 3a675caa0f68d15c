#pragma once

// Integers of any length, as values. They are kept in decimal, so that one of a million digits is read,
// written, compared and added in linear time.

#include <optional>

#include "judge/core/input/expression.h"

namespace judge::input {

constexpr size_t kMaxDigits = 10'000'000;

Value big_of(Int128 number);
// Empty beyond 36 digits.
std::optional<Int128> int128_of(const Value& integer);
// Without a sign.
std::string digits_of(const Value& integer);
// The digits may start with zeros.
Value from_digits(std::string digits, bool negative);

Value negated(const Value& integer);
Value plus(const Value& a, const Value& b);

// The value of an expression whose shape is big. Throws EvaluationError.
Value evaluate_big(const Expression& expression, const Environment& environment);
// That of any whole number, without the limit of 64 bits.
Value evaluate_exactly(const Expression& expression, const Environment& environment);

}  // namespace judge::input
