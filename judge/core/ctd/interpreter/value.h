#pragma once

// The values of checktestdata: integers and reals of any size, and strings.

#include <gmpxx.h>

#include <stdexcept>
#include <variant>

#include "judge/core/ctd/program.h"

namespace judge::ctd {

// The program itself is wrong, for example because it uses an undefined variable. The input is not to blame.
class ProgramError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A real is an exact fraction, so that a value on a bound such as 0.1 is never rounded out of its range.
using Value = std::variant<mpz_class, mpq_class, std::string>;

// All of these functions throw ProgramError for a value of the wrong type.

// Converts a decimal number, which may have a fraction and an exponent.
Value real_value(std::string_view text);
Value calculate(Expression::Op op, const Value& left, const Value& right);
// Returns a negative number, zero or a positive number, as strcmp does.
int compare(const Value& left, const Value& right);
const mpz_class& as_integer(const Value& value);
const std::string& as_string(const Value& value);
// Formats the value for a message.
std::string to_text(const Value& value);

// Orders tuples of values, such as the indices of an array.
struct TupleLess {
  bool operator()(const std::vector<Value>& left, const std::vector<Value>& right) const;
};

}  // namespace judge::ctd
