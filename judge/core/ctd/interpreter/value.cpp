#include "judge/core/ctd/interpreter/value.h"

#include <algorithm>

namespace judge::ctd {
namespace {

using Op = Expression::Op;

// A power may have at most this many bits. GMP would abort on a result that does not fit in memory.
constexpr unsigned long kMaxPowerBits = 1UL << 28U;

mpq_class as_fraction(const Value& value) {
  if (const auto* fraction = std::get_if<mpq_class>(&value)) return *fraction;
  if (const auto* integer = std::get_if<mpz_class>(&value)) return {*integer};
  throw ProgramError("expected a number, and found the string " + to_text(value));
}

mpz_class integer_power(const mpz_class& base, const mpz_class& exponent) {
  if (!exponent.fits_ulong_p())
    throw ProgramError("an exponent must be a small integer that is not negative");
  if (abs(base) > 1 && exponent * mpz_sizeinbase(base.get_mpz_t(), 2) > kMaxPowerBits)
    throw ProgramError("a power is too large");
  mpz_class result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent.get_ui());
  return result;
}

template <typename Number>
Number basic_operation(Op op, const Number& left, const Number& right) {
  if (op == Op::add) return left + right;
  if (op == Op::subtract) return left - right;
  if (op == Op::multiply) return left * right;
  if (right == 0) throw ProgramError("division by zero");
  return left / right;
}

}  // namespace

Value real_value(std::string_view text) {
  const size_t exponent_at = std::min(text.find_first_of("eE"), text.size());
  std::string digits(text.substr(0, exponent_at));
  mpz_class exponent;
  if (exponent_at < text.size()) {
    const std::string_view written = text.substr(exponent_at + 1);
    exponent = mpz_class(std::string(written.substr(written.starts_with('+') ? 1 : 0)), 10);
  }
  if (const size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= digits.size() - point;
  }
  const mpq_class mantissa(mpz_class(digits, 10));
  const mpq_class scale(integer_power(10, abs(exponent)));
  return exponent < 0 ? mpq_class(mantissa / scale) : mpq_class(mantissa * scale);
}

Value calculate(Op op, const Value& left, const Value& right) {
  const bool left_is_integer = std::holds_alternative<mpz_class>(left);
  if (op == Op::remainder) {
    if (as_integer(right) == 0) throw ProgramError("division by zero");
    return mpz_class(as_integer(left) % as_integer(right));
  }
  if (op == Op::power && left_is_integer) return integer_power(as_integer(left), as_integer(right));
  if (op == Op::power) {
    const mpq_class base = as_fraction(left);
    return mpq_class(integer_power(base.get_num(), as_integer(right)),
                     integer_power(base.get_den(), as_integer(right)));
  }
  if (left_is_integer && std::holds_alternative<mpz_class>(right))
    return basic_operation(op, as_integer(left), as_integer(right));
  return basic_operation(op, as_fraction(left), as_fraction(right));
}

int compare(const Value& left, const Value& right) {
  if (std::holds_alternative<std::string>(left)) return as_string(left).compare(as_string(right));
  if (std::holds_alternative<mpz_class>(left) && std::holds_alternative<mpz_class>(right))
    return cmp(as_integer(left), as_integer(right));
  return cmp(as_fraction(left), as_fraction(right));
}

const mpz_class& as_integer(const Value& value) {
  if (const auto* integer = std::get_if<mpz_class>(&value)) return *integer;
  throw ProgramError("expected an integer, and found " + to_text(value));
}

const std::string& as_string(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  throw ProgramError("expected a string, and found " + to_text(value));
}

std::string to_text(const Value& value) {
  constexpr size_t kMaxShown = 40;
  std::string text;
  if (const auto* integer = std::get_if<mpz_class>(&value)) text = integer->get_str();
  if (const auto* fraction = std::get_if<mpq_class>(&value)) text = fraction->get_str();
  if (const auto* string = std::get_if<std::string>(&value)) text = "'" + *string + "'";
  return text.size() > kMaxShown ? text.substr(0, kMaxShown) + "..." : text;
}

bool TupleLess::operator()(const std::vector<Value>& left, const std::vector<Value>& right) const {
  return std::ranges::lexicographical_compare(left, right, [](const Value& a, const Value& b) {
    const bool a_is_string = std::holds_alternative<std::string>(a);
    if (a_is_string != std::holds_alternative<std::string>(b)) return !a_is_string;
    return compare(a, b) < 0;
  });
}

}  // namespace judge::ctd
