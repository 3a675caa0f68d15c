#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "judge/units.h"

namespace judge {

// A finite decimal number such as "-1.5" or "1e-9", and nothing else.
std::optional<double> parse_decimal(std::string_view text);
// The same with exponents up to 4932. What is nearer to zero than either can hold is zero.
std::optional<long double> parse_wide_decimal(std::string_view text);

// "2s", "1.5 s", "2000ms", "1m". A bare number is seconds.
std::optional<Duration> parse_duration(std::string_view text);

// "256MiB", "256 MB", "1G". Contests mean powers of two by all of these. A bare number is MiB.
std::optional<Size> parse_size(std::string_view text);

std::string to_text(Duration duration);
// For a measured time: "12 ms", "1.23 s".
std::string rounded_text(Duration duration);
std::string to_text(Size size);

// Wall time since it was made.
class Stopwatch {
 public:
  [[nodiscard]] Duration elapsed() const {
    return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - started_);
  }

 private:
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace judge
