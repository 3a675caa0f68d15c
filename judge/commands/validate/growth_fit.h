#pragma once

#include <optional>
#include <vector>

#include "judge/core/support/units.h"

namespace judge {

// The CPU time of one run on an input of some size.
struct TimeAtSize {
  double size = 0;
  Duration cpu{};
};

// Returns the exponent k for which the times grow like size^k, after subtracting the start-up time. Returns
// nothing if too few times are clearly above the start-up time, or if they span too narrow a range.
std::optional<double> fit_growth(std::vector<TimeAtSize> points);

}  // namespace judge
