#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "judge/units.h"

namespace judge {

// Parses a finite decimal number such as "-1.5" or "1e-9". Returns nullopt if the text contains anything
// else.
std::optional<double> parse_decimal(std::string_view text);
// Works like parse_decimal(), but accepts exponents up to 4932. In both functions, a number that is too close
// to zero to represent becomes zero.
std::optional<long double> parse_wide_decimal(std::string_view text);

// Parses a duration such as "2s", "1.5 s", "2000ms" or "1m". A number without a unit means seconds.
std::optional<Duration> parse_duration(std::string_view text);

// Parses a size such as "256MiB", "256 MB" or "1G". Every unit is a power of two, as contests intend. A
// number without a unit means MiB.
std::optional<Size> parse_size(std::string_view text);

std::string to_text(Duration duration);
// Formats a measured time with fewer digits than to_text(), as in "12 ms" or "1.23 s".
std::string rounded_text(Duration duration);
std::string to_text(Size size);

// Measures the wall time since its construction.
class Stopwatch {
 public:
  [[nodiscard]] Duration elapsed() const {
    return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - started_);
  }

 private:
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace judge
