#pragma once

#include <optional>
#include <vector>

#include "judge/core/support/units.h"

namespace judge {

struct TimeAtSize {
  double size = 0;
  Duration cpu{};
};

// The exponent k with which the times grow like size^k, once the cost of starting up is taken off. Empty if
// too few of them stand out from that.
std::optional<double> fit_growth(std::vector<TimeAtSize> points);

}  // namespace judge
