#pragma once

#include <chrono>
#include <compare>
#include <cstdint>

namespace judge {

using Duration = std::chrono::microseconds;

// An amount of memory or data.
struct Size {
  uint64_t bytes = 0;

  [[nodiscard]] constexpr uint64_t kib() const { return bytes >> 10U; }
  [[nodiscard]] constexpr uint64_t mib() const { return bytes >> 20U; }
  friend constexpr bool operator==(Size a, Size b) { return a.bytes == b.bytes; }
  friend constexpr std::strong_ordering operator<=>(Size a, Size b) { return a.bytes <=> b.bytes; }
  friend constexpr Size operator+(Size a, Size b) { return {a.bytes + b.bytes}; }
  friend constexpr Size operator*(Size size, uint64_t factor) { return {size.bytes * factor}; }
};

constexpr Size kib(uint64_t count) { return {count << 10U}; }
constexpr Size mib(uint64_t count) { return {count << 20U}; }
constexpr Size gib(uint64_t count) { return {count << 30U}; }

}  // namespace judge
