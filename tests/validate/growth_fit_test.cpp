#include "judge/commands/validate/growth_fit.h"

#include <gtest/gtest.h>

#include <cmath>

namespace judge {
namespace {

std::vector<TimeAtSize> times(double exponent, double longest_us, double start_up_us) {
  std::vector<TimeAtSize> points;
  for (int size = 1; size <= 4096; size *= 2) {
    const double time = start_up_us + longest_us * std::pow(size / 4096.0, exponent);
    points.push_back({static_cast<double>(size), Duration(static_cast<int64_t>(time))});
  }
  return points;
}

TEST(GrowthFit, FindsTheExponentUnderTheCostOfStartingUp) {
  for (const double exponent : {1.0, 1.5, 2.0})
    EXPECT_NEAR(fit_growth(times(exponent, 1e6, 20e3)).value(), exponent, 0.05);
}

TEST(GrowthFit, IsNotMovedByOneDisturbedRun) {
  std::vector<TimeAtSize> points = times(1, 1e6, 500);
  points[7].cpu *= 5;
  EXPECT_NEAR(fit_growth(points).value(), 1, 0.05);
}

TEST(GrowthFit, SaysNothingOfSmallTimes) {
  EXPECT_EQ(fit_growth(times(2, 1500, 500)), std::nullopt);
  EXPECT_EQ(fit_growth({}), std::nullopt);
}

}  // namespace
}  // namespace judge
