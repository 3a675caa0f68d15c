#include "judge/core/input/big.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>

namespace judge::input {
namespace {

// NOLINTBEGIN(clang-analyzer-security.ArrayBound): the analyser misreads the inside of Boost.Multiprecision
using Binary =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

// Products and quotients are computed in binary. The conversion takes quadratic time, hence this limit.
constexpr size_t kMaxDigitsInBinary = 20'000;

Binary in_binary(const Expression& expression, const Value& integer) {
  const std::string text = text_of(integer);
  if (text.size() > kMaxDigitsInBinary)
    throw EvaluationError(expression,
                          fmt::format("works with a number of over {} digits", kMaxDigitsInBinary));
  return Binary(text);
}

Value big_power(const Expression& expression, const Value& base, int64_t exponent) {
  if (exponent < 0) throw EvaluationError(expression, "has a negative exponent");
  const auto count = static_cast<size_t>(exponent);
  // A power of ten is written out directly, so it can be far longer than other powers.
  if (base == Value(10) && count < kMaxDigits) return Value::integer("1" + std::string(count, '0'));
  const Binary binary = in_binary(expression, base);
  // A decimal digit is worth a little over 3 bits.
  if (abs(binary) > 1 && Int128{count} * msb(abs(binary)) > Int128{3} * kMaxDigitsInBinary)
    throw EvaluationError(expression, "is too large");
  // The powers of -1, 0 and 1 depend only on the exponent's parity, so a huge exponent becomes 1 or 2.
  const size_t reduced_exponent = abs(binary) <= 1 && count > 2 ? 2 - count % 2 : count;
  return Value::integer(Binary(pow(binary, static_cast<unsigned>(reduced_exponent))).str());
}

// Returns the quotient, rounded down, or the remainder, according to the expression's operator.
Value big_division(const Expression& expression, const Value& a, const Value& b) {
  if (b == Value(0)) throw EvaluationError(expression, "divides by zero");
  // A remainder by a 64-bit divisor is computed digit by digit, which works at any length.
  if (expression.op == Expression::Op::remainder && b.is_number() && b.number() > 0) {
    Int128 remainder = 0;
    for (const char digit : digits_of(a)) remainder = (remainder * 10 + (digit - '0')) % b.number();
    return big_of(a < Value(0) && remainder > 0 ? b.number() - remainder : remainder);
  }
  const Binary dividend = in_binary(expression, a);
  const Binary divisor = in_binary(expression, b);
  Binary quotient = dividend / divisor;
  if (quotient * divisor != dividend && (dividend < 0) != (divisor < 0)) --quotient;
  return Value::integer(
      (expression.op == Expression::Op::divide ? quotient : Binary(dividend - quotient * divisor)).str());
}

}  // namespace

Value big_of(Int128 number) {
  return number >= INT64_MIN && number <= INT64_MAX ? Value(static_cast<int64_t>(number))
                                                    : Value::integer(fmt::format("{}", number));
}

std::optional<Int128> int128_of(const Value& integer) {
  constexpr size_t kMaxDigitsInInt128 = 36;
  if (integer.is_number()) return integer.number();
  if (integer.text().size() > kMaxDigitsInInt128) return std::nullopt;
  Int128 number = 0;
  for (const char digit : digits_of(integer)) number = number * 10 + (digit - '0');
  return integer < Value(0) ? -number : number;
}

std::string digits_of(const Value& integer) { return text_of(integer).substr(integer < Value(0) ? 1 : 0); }

Value from_digits(std::string digits, bool negative) {
  digits.erase(0, digits.find_first_not_of('0'));
  if (digits.empty()) return Value(0);
  return Value::integer(negative ? "-" + digits : std::move(digits));
}

Value negated(const Value& integer) { return from_digits(digits_of(integer), integer > Value(0)); }

// Adds digit by digit, as on paper. If the signs differ, it subtracts the smaller magnitude from the larger,
// with a carry of -1 as the borrow.
Value plus(const Value& a, const Value& b) {
  std::string sum = digits_of(a);
  std::string other = digits_of(b);
  const bool b_is_larger =
      std::pair(sum.size(), std::string_view(sum)) < std::pair(other.size(), std::string_view(other));
  if (b_is_larger) sum.swap(other);
  const int sign = (a < Value(0)) == (b < Value(0)) ? 1 : -1;
  sum.insert(0, 1, '0');
  int carry = 0;
  for (size_t place = 1; place <= other.size() || carry != 0; ++place) {
    char& digit = sum[sum.size() - place];
    const int addend = place <= other.size() ? other[other.size() - place] - '0' : 0;
    const int total = digit - '0' + carry + sign * addend;
    carry = total < 0 ? -1 : total / 10;
    digit = static_cast<char>('0' + total - 10 * carry);
  }
  return from_digits(std::move(sum), (b_is_larger ? b : a) < Value(0));
}

Value evaluate_exactly(const Expression& expression, const Environment& environment) {
  return expression.static_type.big ? evaluate(expression, environment)
                                    : big_of(evaluate_int128(expression, environment));
}

Value evaluate_big(const Expression& expression, const Environment& environment) {
  using Op = Expression::Op;
  std::vector<Value> values;
  values.reserve(expression.operands.size());
  for (const Expression& operand : expression.operands)
    values.push_back(evaluate_exactly(operand, environment));
  switch (expression.op) {
    case Op::negate: return negated(values[0]);
    case Op::abs: return from_digits(digits_of(values[0]), /*negative=*/false);
    case Op::add: return plus(values[0], values[1]);
    case Op::subtract: return plus(values[0], negated(values[1]));
    case Op::min: return std::ranges::min(values);
    case Op::max: return std::ranges::max(values);
    case Op::power:
      return big_power(expression, values[0], evaluate_number(expression.operands[1], environment));
    case Op::multiply:
      return Value::integer(
          Binary(in_binary(expression, values[0]) * in_binary(expression, values[1])).str());
    default: return big_division(expression, values[0], values[1]);
  }
}

// NOLINTEND(clang-analyzer-security.ArrayBound)

}  // namespace judge::input
