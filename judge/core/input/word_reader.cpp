// The part of TypeReader that reads a single word: a number, an option of a choice, or a `token`.

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/input/big.h"
#include "judge/core/input/type_reader.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/support/units.h"

namespace judge::input {
namespace {

constexpr size_t kMaxQuotedDigits = 30;
constexpr Int128 kSaturation = Int128{1} << 100U;

// Parses a number in exactly the form that write() produces, scaled by 10^decimals, or returns nothing. A
// very long number stops growing at about 2^100, so it is out of range instead of overflowing.
std::optional<Int128> parse_number(std::string_view token, int decimals, size_t width = 0) {
  const bool negative = token.starts_with('-');
  if (negative) token.remove_prefix(1);
  const size_t fraction = decimals == 0 ? 0 : static_cast<size_t>(decimals) + 1;
  if (token.size() <= fraction) return std::nullopt;
  const size_t point = token.size() - fraction;
  if (point < width || (point > std::max<size_t>(1, width) && token.front() == '0')) return std::nullopt;
  Int128 value = 0;
  for (size_t i = 0; i < token.size(); ++i) {
    if (i == point ? token[i] != '.' : !is_digit(token[i])) return std::nullopt;
    if (i != point && value < kSaturation) value = value * 10 + (token[i] - '0');
  }
  if (negative && value == 0) return std::nullopt;
  return negative ? -value : value;
}

// Parses a number that may have any count of decimals that its type allows, and scales it to the full count.
std::optional<Int128> parse_scaled(std::string_view token, const Number& number) {
  if (number.optional_decimals == 0)
    return parse_number(token, number.decimals, static_cast<size_t>(number.width));
  const size_t point = token.find('.');
  const size_t written = point == std::string_view::npos ? 0 : token.size() - point - 1;
  if (std::cmp_less(written, number.min_decimals()) || std::cmp_greater(written, number.decimals))
    return std::nullopt;
  std::optional<Int128> value = parse_number(token, static_cast<int>(written));
  if (!value) return std::nullopt;
  for (auto place = static_cast<int>(written); place < number.decimals; ++place) {
    if (*value > -kSaturation && *value < kSaturation) *value *= 10;
  }
  return value;
}

// Returns the length of the point and the decimals of a number at the start of `text`.
size_t fraction_length(const Number& number, std::string_view text) {
  if (number.decimals == 0) return 0;
  const size_t longest = 1 + static_cast<size_t>(number.decimals);
  if (number.optional_decimals == 0) return longest;
  if (text.size() < 2 || text[0] != '.' || !is_digit(text[1])) return 0;
  return std::min({text.find_first_not_of("0123456789", 1), text.size(), longest});
}

}  // namespace

std::optional<int64_t> TypeReader::parse_integer(std::string_view token) {
  const std::optional<Int128> value = parse_number(token, 0);
  if (!value || *value < INT64_MIN || *value > INT64_MAX) return std::nullopt;
  return static_cast<int64_t>(*value);
}

std::string TypeReader::describe(const Expression& bound, int64_t value) {
  if (bound.is_constant()) return bound.source;
  return fmt::format("{} ({})", bound.source, text_of(Value(value), bound.static_type.decimals));
}

std::string TypeReader::describe(const Count& count, Bounds bounds) {
  if (!count.chosen) return describe(count.low, bounds.low);
  return fmt::format("{} to {}", describe(count.low, bounds.low), describe(count.high, bounds.high));
}

Value TypeReader::scalar(const Type& type, std::string_view token) {
  const auto* choice = type.as<Choice>();
  if (choice == nullptr) return number(type, token);
  const auto last = static_cast<int64_t>(choice->options.size()) - 1;
  for (int64_t position = 0; const Expression& option : choice->options) {
    Value value = evaluate(option, environment_);
    if (value.is_token() ? value.text() == token : parse_integer(token) == value.number()) {
      check_narrowing(type, {0, last}, position, token);
      return value;
    }
    ++position;
  }
  cursor_.fail_at(token, fmt::format("{} has {}, which is not in {}", name_, quote(token), type.source));
}

Value TypeReader::number(const Type& type, std::string_view token) {
  const Number& number = *type.as<Number>();
  const std::optional<Int128> value = parse_scaled(token, number);
  if (!value && number.width > 1)
    cursor_.fail_at(token, fmt::format("{} should be an integer padded with zeros to {} digits, not {}",
                                       name_, number.width, quote(token)));
  if (!value) {
    const std::string kind = number.decimals == 0 ? "an integer" : "a number with " + decimals_phrase(number);
    cursor_.fail_at(
        token, fmt::format("{} should be {}{}, not {}", name_, kind,
                           parse_decimal(token) ? " with no '+', leading zero or '-0'" : "", quote(token)));
  }
  const Bounds bounds = bounds_of(number, environment_);
  if (*value < bounds.low || *value > bounds.high) {
    const std::string problem = *value < bounds.low
                                    ? "below its minimum " + describe(number.low, bounds.low)
                                    : "above its maximum " + describe(number.high, bounds.high);
    cursor_.fail_at(
        token, fmt::format("{} has the value {}, {}", name_, truncated(token, kMaxQuotedDigits), problem));
  }
  const auto in_range = static_cast<int64_t>(*value);
  if (!number.pieces.empty() && pieces_of(number, {in_range, in_range}, environment_).empty())
    cursor_.fail_at(token, fmt::format("{} has {}, which is not in {}", name_, quote(token), type.source));
  check_narrowing(type, bounds, in_range, token);
  return Value(in_range);
}

Value TypeReader::big_number(const Type& type, std::string_view token) {
  if (!parse_number(token, 0))
    cursor_.fail_at(token, fmt::format("{} should be an integer with no '+', leading zero or '-0', not {}",
                                       name_, quote(token)));
  Value value = Value::integer(std::string(token));
  const auto [low, high] = big_bounds(type, nullptr, environment_);
  if (value < low || value > high) {
    cursor_.fail_at(token,
                    fmt::format("{} has the value {}, {}", name_, truncated(token, kMaxQuotedDigits),
                                value < low ? "below its minimum " + type.as<BigNumber>()->low.source
                                            : "above its maximum " + type.as<BigNumber>()->high.source));
  }
  const NarrowedRange* narrowed = narrowed_range_of(narrowing_, type);
  const auto [narrowed_low, narrowed_high] = big_bounds(type, narrowed, environment_);
  if (value < narrowed_low || value > narrowed_high)
    cursor_.fail_at(token, fmt::format("{} is outside '{}'", name_, narrowed->source));
  return value;
}

size_t TypeReader::length_of(const Type& part, std::string_view text, bool is_delimited) {
  const auto digits_from = [&](size_t start) {
    return std::min(text.find_first_not_of("0123456789", start), text.size());
  };
  if (const auto* number = part.as<Number>()) {
    const size_t sign = text.starts_with('-') ? 1 : 0;
    if (number->width > 0 && !is_delimited) return sign + static_cast<size_t>(number->width);
    return digits_from(sign) + fraction_length(*number, text.substr(digits_from(sign)));
  }
  const auto* string = part.as<Sequence>();
  const auto longest_option = [&](std::string_view rest) {
    size_t longest = 0;
    for (const Expression& option : (string != nullptr ? *string->element : part).as<Choice>()->options) {
      const std::string option_text = text_of(evaluate(option, environment_));
      if (rest.starts_with(option_text)) longest = std::max(longest, option_text.size());
    }
    return longest;
  };
  if (string == nullptr) return std::max<size_t>(1, longest_option(text));
  size_t length = 0;
  const int64_t max_length = size(string->size).high;
  while (std::cmp_less(length, max_length) && longest_option(text.substr(length)) > 0) ++length;
  return length;
}

// Matches the fixed texts and the parts of a `token` from left to right. Each part takes as many characters
// as it can, and there is no backtracking.
Value TypeReader::compound(const Type& type, std::string_view token) {
  const Compound& compound = *type.as<Compound>();
  std::vector<Value> parts;
  for (std::string_view rest = token; rest.starts_with(compound.texts[parts.size()]);) {
    rest.remove_prefix(compound.texts[parts.size()].size());
    if (parts.size() == compound.parts.size()) {
      if (!rest.empty()) break;
      return Value(std::move(parts));
    }
    const Type& part = *compound.parts[parts.size()];
    const bool is_delimited =
        !compound.texts[parts.size() + 1].empty() || parts.size() + 1 == compound.parts.size();
    const std::string_view part_text = rest.substr(0, length_of(part, rest, is_delimited));
    parts.push_back(part.is_scalar() ? scalar(part, part_text) : letters(part, part_text));
    rest.remove_prefix(part_text.size());
  }
  cursor_.fail_at(token,
                  fmt::format("{} has {}, which is not of the form {}", name_, quote(token), type.source));
}

}  // namespace judge::input
