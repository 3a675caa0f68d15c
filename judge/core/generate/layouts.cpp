// Constructs figures that satisfy a layout directly. Drawing at random and retrying would never give, say, a
// convex polygon of 10^5 vertices.

#include "judge/core/generate/layouts.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "judge/core/generate/graphs.h"
#include "judge/core/input/number_theory.h"

namespace judge::input {
namespace {

using Figures = std::vector<Figure>;

// Returns high - low, capped so that adding a few such lengths cannot overflow.
int64_t extent_of(Bounds bounds) {
  return static_cast<int64_t>(std::min<uint64_t>(bounds.span(), INT64_MAX / 4));
}

// Returns `count` distinct numbers from 0 to `max`, in ascending order.
std::vector<int64_t> sorted_sample(int64_t count, int64_t max, Random& random) {
  std::vector<int64_t> numbers = random_labels(count, max + 1, random);
  std::ranges::sort(numbers);
  return numbers;
}

// Returns up to `count` vectors with different directions in the upper half plane, whose total width and
// height are within the given limits. They are the sides of one half of a convex polygon. The vectors are
// random if there is room, and otherwise the shortest that exist.
Figures half_polygon_sides(int64_t count, int64_t width, int64_t height, Random& random) {
  std::set<Figure> steps;
  const Bounds across{-width / count, width / count};
  const Bounds up{1, height / count};
  const bool has_room = Int128{across.high} * up.high >= Int128{4} * count;
  for (int64_t attempt = 0; has_room && std::ssize(steps) < count && attempt < 20 * count; ++attempt) {
    Figure step{random.within(across), random.within(up)};
    // In lowest terms, vectors with the same direction are equal, so the set drops them.
    const int64_t divisor = std::gcd(step[0], step[1]);
    steps.insert({step[0] / divisor, step[1] / divisor});
  }
  if (std::ssize(steps) == count) return {steps.begin(), steps.end()};
  Figures shortest;
  const auto take = [&](int64_t x, int64_t y) {
    if (std::ssize(shortest) == count || std::gcd(x, y) != 1 || std::abs(x) > width || y > height) return;
    width -= std::abs(x);
    height -= y;
    shortest.push_back({x, y});
  };
  take(1, 0);
  take(0, 1);
  // Take vectors in order of Manhattan length, until a length yields none that fits.
  int64_t previous_size = 0;
  for (int64_t length = 2; previous_size < std::ssize(shortest); ++length) {
    previous_size = std::ssize(shortest);
    // Flat and steep vectors alternate, to use up the width and the height evenly.
    for (int64_t y = 1; 2 * y <= length; ++y) {
      for (const int sign : {1, -1}) {
        take(sign * (length - y), y);
        if (2 * y < length) take(sign * y, length - y);
      }
    }
  }
  return shortest;
}

// Returns a convex polygon with up to `count` vertices. Vectors sorted by angle, followed by their opposites,
// trace a convex polygon. A random subset of its vertices is still convex, and no longer symmetric. That
// polygon is usually stretched to fill the area.
Figures convex_polygon(const LayoutArea& area, int64_t count, Random& random) {
  const std::array sides{extent_of(area.bounds[0]), extent_of(area.bounds[1])};
  Figures steps = half_polygon_sides((count + 1) / 2 + random.within({0, count < 1000 ? count : count / 16}),
                                     sides[0], sides[1], random);
  if (steps.size() < 2) return {};
  std::ranges::sort(steps, [](const Figure& a, const Figure& b) { return cross_product({}, a, b) > 0; });
  Figures all{Figure()};
  for (size_t i = 0; i + 1 < 2 * steps.size(); ++i) {
    const int sign = i < steps.size() ? 1 : -1;
    all.push_back({all.back()[0] + sign * steps[i % steps.size()][0],
                   all.back()[1] + sign * steps[i % steps.size()][1]});
  }
  Figures polygon;
  for (const int64_t index : sorted_sample(std::min(count, std::ssize(all)), std::ssize(all) - 1, random))
    polygon.push_back(all[static_cast<size_t>(index)]);
  const bool stretches = !random.one_in(4);
  for (size_t axis = 0; axis < 2; ++axis) {
    const auto [first, last] =
        std::ranges::minmax(polygon, {}, [&](const Figure& point) { return point.at(axis); });
    const int64_t used = std::max<int64_t>(1, last.at(axis) - first.at(axis));
    const int64_t factor = stretches ? sides.at(axis) / used : 1;
    const int64_t start = area.bounds.at(axis).low + (random.one_in(2) ? 0 : sides.at(axis) - used * factor);
    for (Figure& point : polygon) point.at(axis) = start + (point.at(axis) - first.at(axis)) * factor;
  }
  return polygon;
}

// Returns a convex polygon with extra vertices along its sides. Its corners lie on a grid that is `scale`
// times coarser, so every side has at least `scale` evenly spaced integer points to choose from.
Figures with_straight_angles(const LayoutArea& area, int64_t count, Random& random) {
  const int64_t shortest = std::min(extent_of(area.bounds[0]), extent_of(area.bounds[1]));
  Figures corners;
  int64_t scale =
      std::min(shortest, int64_t{2} << random.up_to(std::bit_width(static_cast<uint64_t>(count))));
  for (; scale > 0; scale = std::min(shortest, 2 * scale)) {
    const LayoutArea coarse{
        {{{0, extent_of(area.bounds[0]) / scale}, {0, extent_of(area.bounds[1]) / scale}}}};
    corners = convex_polygon(coarse, std::min(count, std::max<int64_t>(4, (count - 1) / scale + 1)), random);
    if (std::ssize(corners) * scale >= count || scale == shortest) break;
  }
  if (corners.empty()) return {};
  const int64_t sides = std::ssize(corners);
  count = std::min(count, sides * scale);
  Figures polygon;
  for (int64_t side = 0; side < sides; ++side) {
    const Figure& start = corners[static_cast<size_t>(side)];
    const Figure& end = corners[static_cast<size_t>((side + 1) % sides)];
    std::vector<int64_t> steps = sorted_sample((count + side) / sides, scale - 1, random);
    steps.front() = 0;
    for (const int64_t step : steps) {
      polygon.push_back({area.bounds[0].low + start[0] * (scale - step) + end[0] * step,
                         area.bounds[1].low + start[1] * (scale - step) + end[1] * step});
    }
  }
  return polygon;
}

// Returns a polygon through distinct random points, in one of two orders that cannot cross themselves.
Figures simple_polygon(const LayoutArea& area, int64_t count, Random& random) {
  const int64_t height = extent_of(area.bounds[1]) + 1;
  const Int128 cells = Int128{extent_of(area.bounds[0]) + 1} * height;
  std::set<Figure> chosen;
  // When most grid points are needed, drawing until enough are distinct would be slow.
  if (cells / 2 < count) {
    for (const int64_t cell : random_labels(static_cast<int64_t>(std::min<Int128>(count, cells)),
                                            static_cast<int64_t>(cells), random))
      chosen.insert({area.bounds[0].low + cell / height, area.bounds[1].low + cell % height});
  }
  while (std::ssize(chosen) < std::min<Int128>(count, cells))
    chosen.insert({random.within(area.bounds[0]), random.within(area.bounds[1])});
  Figures points(chosen.begin(), chosen.end());
  if (points.size() < 3) return points;
  const Figure first = points.front();
  const Figure last = points.back();
  if (random.one_in(2)) {
    // A star-shaped polygon visits the points by their angle around the leftmost point. The points on the
    // last ray are visited from the farthest inward, to return to the start.
    std::stable_sort(points.begin() + 1, points.end(),
                     [&](const Figure& a, const Figure& b) { return cross_product(first, a, b) > 0; });
    const auto on_last_ray = [&, end = points.back()](const Figure& point) {
      return cross_product(first, point, end) == 0;
    };
    std::reverse(std::find_if(points.begin() + 1, points.end(), on_last_ray), points.end());
    return points;
  }
  // A monotone polygon goes from left to right through the points on or below the line from `first` to
  // `last`, and returns through those above it. If none is above, it goes along the line and returns below
  // it.
  const bool any_above =
      std::ranges::any_of(points, [&](const Figure& point) { return cross_product(first, last, point) > 0; });
  const auto back = std::stable_partition(points.begin(), points.end(), [&](const Figure& point) {
    return any_above ? cross_product(first, last, point) <= 0 : cross_product(first, last, point) == 0;
  });
  std::reverse(back, points.end());
  return points;
}

// Returns points with no three on a line. They are the vertices of a convex polygon, or points of a random
// parabola modulo a prime, which any line meets at most twice.
Figures in_general_position(const LayoutArea& area, int64_t count, Random& random) {
  int64_t prime = std::min(extent_of(area.bounds[0]), extent_of(area.bounds[1])) + 1;
  while (prime > 1 && !is_prime(static_cast<uint64_t>(prime))) --prime;
  const bool tries_polygon = prime < count || random.one_in(4);
  Figures polygon = tries_polygon ? convex_polygon(area, count, random) : Figures();
  if (std::ssize(polygon) >= std::min(count, prime)) return polygon;
  const std::array<Int128, 3> coefficients{random.within({1, std::max<int64_t>(1, prime - 1)}),
                                           random.within({0, prime - 1}), random.within({0, prime - 1})};
  Figures points;
  for (const int64_t x : random_labels(std::min(count, prime), prime, random)) {
    const auto y =
        static_cast<int64_t>(((coefficients[0] * x + coefficients[1]) % prime * x + coefficients[2]) % prime);
    points.push_back({area.bounds[0].low + x, area.bounds[1].low + y});
  }
  return points;
}

// One axis of the area, which is cut into parts that each hold one figure.
struct LayoutAxis {
  Bounds bounds;
  // The minimum length of a figure along this axis.
  int64_t min_length;
  // The minimum distance between figures: 0 if they may touch, and otherwise 1.
  int64_t gap;

  [[nodiscard]] int64_t max_parts() const { return (extent_of(bounds) + gap) / (min_length + gap); }

  // Cuts the axis into `count` parts of at least the minimum length, and shares out the spare length evenly
  // or at random.
  std::vector<Bounds> cut(int64_t count, bool evenly, Random& random) const {
    const int64_t spare = extent_of(bounds) + gap - count * (min_length + gap);
    std::vector<int64_t> shifts{0, spare};
    for (int64_t i = 1; i < count; ++i)
      shifts.push_back(evenly ? static_cast<int64_t>(Int128{spare} * i / count) : random.within({0, spare}));
    std::ranges::sort(shifts);
    std::vector<Bounds> parts;
    for (size_t i = 0; i + 1 < shifts.size(); ++i) {
      const int64_t start = bounds.low + static_cast<int64_t>(i) * (min_length + gap);
      parts.push_back({start + shifts[i], start + min_length + shifts[i + 1]});
    }
    return parts;
  }

  // Returns a figure's range within a part: the whole part if `fills` is true, and otherwise a random range.
  [[nodiscard]] Bounds inside(Bounds part, bool fills, Random& random) const {
    if (fills) return part;
    const int64_t low = random.within({part.low, part.high - min_length});
    return {low, random.within({low + min_length, part.high})};
  }
};

// Returns disjoint intervals, discs or rectangles. It cuts the area into a grid of cells and puts each figure
// in a different cell, so no two can overlap.
Figures disjoint_figures(const Layout& layout, const LayoutArea& area, int64_t count, Random& random) {
  const bool circles = layout.kind == Layout::Kind::disjoint_circles;
  const bool intervals = layout.kind == Layout::Kind::disjoint_intervals;
  const int64_t gap = layout.touching ? 0 : 1;
  // For discs, this is the smallest radius allowed. A disc's bounds apply to its centre, so its axis extends
  // this far beyond them.
  const int64_t min_radius = std::clamp<int64_t>(area.lowest[2], 1 - gap, INT64_MAX / 16);
  const auto make_axis = [&](size_t start, size_t end) {
    const Bounds start_bounds = area.bounds.at(start);
    if (circles)
      return LayoutAxis{{start_bounds.low - min_radius, start_bounds.high + min_radius}, 2 * min_radius, gap};
    const int64_t min_length = std::max(area.lowest.at(end) - area.lowest.at(start), 1 - gap);
    return LayoutAxis{{start_bounds.low, std::min(area.bounds.at(end).high, start_bounds.high + min_length)},
                      min_length,
                      gap};
  };
  const LayoutAxis x_axis = make_axis(0, intervals ? 1 : 2);
  const LayoutAxis y_axis = intervals ? LayoutAxis{{0, 0}, 0, 1} : make_axis(1, 3);
  count = static_cast<int64_t>(std::min<Int128>(count, Int128{x_axis.max_parts()} * y_axis.max_parts()));
  if (count <= 0) return {};
  const int64_t preferred_rows =
      random.one_in(5) ? 1 : static_cast<int64_t>(square_root(count)) + random.within({0, 1});
  const int64_t rows = std::clamp(preferred_rows, (count - 1) / x_axis.max_parts() + 1, y_axis.max_parts());
  const int64_t columns = (count - 1) / rows + 1;
  const bool evenly = area.fills || random.one_in(2);
  const bool fills = area.fills || random.one_in(2);
  const std::vector<Bounds> xs = x_axis.cut(columns, evenly, random);
  const std::vector<Bounds> ys = y_axis.cut(rows, evenly, random);
  Figures figures;
  for (const int64_t cell : sorted_sample(count, rows * columns - 1, random)) {
    const Bounds x = x_axis.inside(xs[static_cast<size_t>(cell % columns)], fills, random);
    const Bounds y = y_axis.inside(ys[static_cast<size_t>(cell / columns)], fills, random);
    if (circles) {
      const int64_t disc_radius = std::min(extent_of(x), extent_of(y)) / 2;
      figures.push_back({x.low + disc_radius, y.low + disc_radius, disc_radius});
    } else if (intervals) {
      figures.push_back({x.low, x.high});
    } else {
      figures.push_back({x.low, y.low, x.high, y.high});
    }
  }
  return figures;
}

}  // namespace

std::vector<Figure> plan_layout(const Layout& layout, const LayoutArea& area, int64_t count, Random& random) {
  if (count == 0) return {};
  if (!layout.is_polygon()) {
    Figures figures = layout.kind == Layout::Kind::no_three_collinear
                          ? in_general_position(area, count, random)
                          : disjoint_figures(layout, area, count, random);
    std::ranges::sort(figures);
    if (!area.keeps_order && !random.one_in(4)) random.shuffle(figures);
    return figures;
  }
  const bool is_convex = layout.kind == Layout::Kind::convex_polygon;
  Figures polygon = is_convex || random.one_in(6) ? convex_polygon(area, count, random) : Figures();
  if (!is_convex && std::ssize(polygon) < count) polygon = simple_polygon(area, count, random);
  if (layout.touching && (std::ssize(polygon) < count || !random.one_in(3))) {
    Figures straight = with_straight_angles(area, count, random);
    if (straight.size() >= polygon.size()) polygon = std::move(straight);
  }
  if (polygon.size() < 3) return polygon;
  int orientation = layout.orientation;
  if (orientation == 0) orientation = random.one_in(2) ? 1 : -1;
  if ((polygon_orientation(polygon) > 0) != (orientation > 0)) std::ranges::reverse(polygon);
  // Start at a random vertex, so that a solution cannot rely on which vertex comes first.
  std::rotate(polygon.begin(), polygon.begin() + random.within({0, std::ssize(polygon) - 1}), polygon.end());
  return polygon;
}

}  // namespace judge::input
