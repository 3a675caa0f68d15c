#include "judge/commands/validate/growth_fit.h"

#include <algorithm>
#include <cmath>

namespace judge {

std::optional<double> fit_growth(std::vector<TimeAtSize> points) {
  constexpr Duration kNoise = std::chrono::milliseconds(2);
  constexpr size_t kMinPoints = 3;
  constexpr double kMinSpread = 3;
  // The fastest run is taken as the cost of starting the program.
  Duration start_up = Duration::max();
  for (const TimeAtSize& point : points) start_up = std::min(start_up, point.cpu);
  std::erase_if(points, [&](const TimeAtSize& point) {
    return point.size <= 0 || point.cpu - start_up < std::max(kNoise, start_up / 2);
  });
  // On logarithmic axes, size^k is a straight line with slope k.
  std::vector<double> x;
  std::vector<double> y;
  for (const TimeAtSize& point : points) {
    x.push_back(std::log(point.size));
    y.push_back(std::log(static_cast<double>((point.cpu - start_up).count())));
  }
  const auto spread = [](const std::vector<double>& values) {
    const auto [min, max] = std::minmax_element(values.begin(), values.end());
    return *max - *min;
  };
  if (points.size() < kMinPoints || spread(x) == 0 || std::max(spread(x), spread(y)) < std::log(kMinSpread))
    return std::nullopt;
  // Take the median of the slopes between pairs of points (the Theil-Sen estimator), which one disturbed run
  // cannot move. Pairs that are close in size are skipped, since noise dominates their slope.
  std::vector<double> slopes;
  for (size_t i = 0; i < x.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (std::abs(x[i] - x[j]) >= spread(x) / 4) slopes.push_back((y[i] - y[j]) / (x[i] - x[j]));
    }
  }
  std::ranges::sort(slopes);
  return slopes[slopes.size() / 2];
}

}  // namespace judge
