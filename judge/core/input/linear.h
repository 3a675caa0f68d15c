#pragma once

// Solves conditions that are linear in one name.

#include <algorithm>

#include "judge/core/input/type.h"

namespace judge::input {

// Returns whether the expression has the form a + b * x, where x is the name in `slot`, and a and b do not
// depend on x.
bool is_linear(const Expression& expression, Slot slot);

// The function start + slope * x.
struct Linear {
  Int128 start = 0;
  Int128 slope = 0;

  Linear operator-(Linear other) const { return {start - other.start, slope - other.slope}; }
  // Returns the range of x for which the function is at most `max`. If the slope is zero, x has no influence,
  // and every x is returned.
  [[nodiscard]] Bounds at_most(Int128 max) const;
};

// Returns an expression as a function of the name in `slot`, in which it must be linear. This overwrites that
// slot. Throws EvaluationError.
Linear as_linear(const Expression& expression, Slot slot, Environment& environment);

// Returns a / b, rounded down.
inline Int128 floor_div(Int128 a, Int128 b) { return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }

// Returns the nearest number that fits in 64 bits.
inline int64_t clamped(Int128 number) {
  return static_cast<int64_t>(std::clamp<Int128>(number, INT64_MIN, INT64_MAX));
}

}  // namespace judge::input
