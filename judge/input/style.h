#pragma once

#include <cstdint>

namespace judge::input {

// A reach says how far up a range to go, on a logarithmic scale: at 500, sizes up to 10^6 come out near 10^3.
constexpr int kFullReach = 1000;

// What kind of input to generate. A constraint overrides it where it has to.
struct Style {
  enum class Sizes { scaled, smallest, largest, corners };
  enum class Values { mixed, uniform, lowest, highest };

  Sizes sizes = Sizes::scaled;
  Values values = Values::mixed;
  int reach = kFullReach;        // of scaled sizes
  uint64_t growth = UINT64_MAX;  // the most that a scaled size exceeds its minimum by
  int value_reach = kFullReach;  // of other numbers, away from zero
  bool few_cases = false;        // spend a repeat's `sum` on few large rounds
};

}  // namespace judge::input
