#include "judge/core/support/units.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <initializer_list>
#include <limits>

#include "judge/core/support/text.h"

namespace judge {
namespace {

// A unit of time or size. Its `factor` converts it to microseconds or bytes.
struct Unit {
  // The names of the unit in lower case, separated by spaces.
  std::string_view spellings;
  double factor;
};

// Parses a number followed by one of the `units`, and returns the number times the unit's factor, rounded. A
// number without a unit is multiplied by `default_factor`.
std::optional<double> parse_quantity(std::string_view text, double default_factor,
                                     std::initializer_list<Unit> units) {
  text = trim(text);
  const size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> number = parse_decimal(text.substr(0, end));
  if (!number) return std::nullopt;
  const std::string name = lower_case(trim(text.substr(end)));
  double factor = name.empty() ? default_factor : 0;
  for (const Unit& unit : units) {
    for (const std::string_view spelling : split(unit.spellings, ' ')) {
      if (spelling == name) factor = unit.factor;
    }
  }
  constexpr double kMaxQuantity = 1e18;
  if (factor == 0 || *number * factor > kMaxQuantity) return std::nullopt;
  return std::round(*number * factor);
}

// Formats a value with at most `decimals` decimal places and no trailing zeros, followed by its unit.
std::string format_quantity(double value, int decimals, std::string_view unit) {
  std::string digits = fmt::format("{:.{}f}", value, decimals);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return fmt::format("{} {}", digits, unit);
}

}  // namespace

std::optional<long double> parse_wide_decimal(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double as_double = 0;
  const char* end = text.data() + text.size();
  const auto [parsed_end, error] = std::from_chars(text.data(), end, as_double);
  if (error == std::errc::invalid_argument || parsed_end != end) return std::nullopt;
  // Only a number outside the range of double needs the slower strtold().
  const long double value =
      error == std::errc() ? as_double : std::strtold(std::string(text).c_str(), nullptr);
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<double> parse_decimal(std::string_view text) {
  const std::optional<long double> value = parse_wide_decimal(text);
  if (!value || std::abs(*value) > std::numeric_limits<double>::max()) return std::nullopt;
  return static_cast<double>(*value);
}

std::optional<Duration> parse_duration(std::string_view text) {
  const auto micros = parse_quantity(text, 1e6,
                                     {{"ms msec millisecond milliseconds", 1e3},
                                      {"s sec secs second seconds", 1e6},
                                      {"m min minute minutes", 60e6},
                                      {"h hr hour hours", 3600e6},
                                      {"d day days", 86400e6},
                                      {"w week weeks", 7 * 86400e6}});
  if (!micros) return std::nullopt;
  return Duration(static_cast<int64_t>(*micros));
}

std::optional<Size> parse_size(std::string_view text) {
  const auto bytes = parse_quantity(text, 0x1p20,
                                    {{"b byte bytes", 1},
                                     {"k kb kib kilobytes", 0x1p10},
                                     {"m mb mib megabytes", 0x1p20},
                                     {"g gb gib gigabytes", 0x1p30}});
  if (!bytes) return std::nullopt;
  return Size{static_cast<uint64_t>(*bytes)};
}

std::string to_text(Duration duration) {
  const auto micros = static_cast<double>(duration.count());
  return micros < 1e6 ? format_quantity(micros / 1e3, 1, "ms") : format_quantity(micros / 1e6, 3, "s");
}

std::string rounded_text(Duration duration) {
  const auto micros = static_cast<double>(duration.count());
  return micros < 999'500 ? fmt::format("{:.0f} ms", micros / 1e3) : format_quantity(micros / 1e6, 2, "s");
}

std::string to_text(Size size) {
  const auto bytes = static_cast<double>(size.bytes);
  if (size < kib(1)) return fmt::format("{} B", size.bytes);
  if (size < mib(1)) return format_quantity(bytes / 0x1p10, 1, "KiB");
  return size < gib(1) ? format_quantity(bytes / 0x1p20, 1, "MiB")
                       : format_quantity(bytes / 0x1p30, 2, "GiB");
}

}  // namespace judge
