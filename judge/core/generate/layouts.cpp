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

int64_t extent_of(Bounds bounds) {
  return static_cast<int64_t>(std::min<uint64_t>(bounds.span(), INT64_MAX / 4));
}

// Different numbers from 0 to `most`, in ascending order.
std::vector<int64_t> some_up_to(int64_t count, int64_t most, Random& random) {
  std::vector<int64_t> numbers = random_labels(count, most + 1, random);
  std::ranges::sort(numbers);
  return numbers;
}

// Steps in different directions of the upper half plane, whose lengths add up to no more than the sides.
// They are random ones where there is room, and otherwise the shortest there are.
Figures half_turn(int64_t count, int64_t width, int64_t height, Random& random) {
  std::set<Figure> steps;
  const Bounds across{-width / count, width / count};
  const Bounds up{1, height / count};
  const bool has_room = Int128{across.high} * up.high >= Int128{4} * count;
  for (int64_t attempt = 0; has_room && std::ssize(steps) < count && attempt < 20 * count; ++attempt) {
    Figure step{random.within(across), random.within(up)};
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
  for (int64_t length = 2, before = 0; std::exchange(before, std::ssize(shortest)) < std::ssize(shortest);
       ++length) {
    // Flat and steep ones take turns, to use up both sides evenly.
    for (int64_t y = 1; 2 * y <= length; ++y) {
      for (const int sign : {1, -1}) {
        take(sign * (length - y), y);
        if (2 * y < length) take(sign * y, length - y);
      }
    }
  }
  return shortest;
}

// Some of the vertices of a polygon that is the same when turned half round, stretched over the canvas.
Figures convex_polygon(const LayoutArea& canvas, int64_t count, Random& random) {
  const std::array sides{extent_of(canvas.bounds[0]), extent_of(canvas.bounds[1])};
  Figures steps = half_turn((count + 1) / 2 + random.within({0, count < 1000 ? count : count / 16}), sides[0],
                            sides[1], random);
  if (steps.size() < 2) return {};
  std::ranges::sort(steps, [](const Figure& a, const Figure& b) { return cross_product({}, a, b) > 0; });
  Figures all{Figure()};
  for (size_t i = 0; i + 1 < 2 * steps.size(); ++i) {
    const int sign = i < steps.size() ? 1 : -1;
    all.push_back({all.back()[0] + sign * steps[i % steps.size()][0],
                   all.back()[1] + sign * steps[i % steps.size()][1]});
  }
  Figures polygon;
  for (const int64_t index : some_up_to(std::min(count, std::ssize(all)), std::ssize(all) - 1, random))
    polygon.push_back(all[static_cast<size_t>(index)]);
  const bool stretches = !random.one_in(4);
  for (size_t axis = 0; axis < 2; ++axis) {
    const auto [first, last] =
        std::ranges::minmax(polygon, {}, [&](const Figure& point) { return point.at(axis); });
    const int64_t used = std::max<int64_t>(1, last.at(axis) - first.at(axis));
    const int64_t factor = stretches ? sides.at(axis) / used : 1;
    const int64_t start =
        canvas.bounds.at(axis).low + (random.one_in(2) ? 0 : sides.at(axis) - used * factor);
    for (Figure& point : polygon) point.at(axis) = start + (point.at(axis) - first.at(axis)) * factor;
  }
  return polygon;
}

// A convex polygon on a coarser grid, and further vertices along its sides.
Figures with_straight_angles(const LayoutArea& canvas, int64_t count, Random& random) {
  const int64_t shortest = std::min(extent_of(canvas.bounds[0]), extent_of(canvas.bounds[1]));
  Figures corners;
  int64_t scale =
      std::min(shortest, int64_t{2} << random.up_to(std::bit_width(static_cast<uint64_t>(count))));
  for (; scale > 0; scale = std::min(shortest, 2 * scale)) {
    const LayoutArea coarse{
        {{{0, extent_of(canvas.bounds[0]) / scale}, {0, extent_of(canvas.bounds[1]) / scale}}}};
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
    std::vector<int64_t> steps = some_up_to((count + side) / sides, scale - 1, random);
    steps.front() = 0;
    for (const int64_t step : steps) {
      polygon.push_back({canvas.bounds[0].low + start[0] * (scale - step) + end[0] * step,
                         canvas.bounds[1].low + start[1] * (scale - step) + end[1] * step});
    }
  }
  return polygon;
}

// Through random points: from left to right and back, or in the order of their angles from the first.
Figures simple_polygon(const LayoutArea& canvas, int64_t count, Random& random) {
  const int64_t height = extent_of(canvas.bounds[1]) + 1;
  const Int128 cells = Int128{extent_of(canvas.bounds[0]) + 1} * height;
  std::set<Figure> chosen;
  if (cells / 2 < count) {
    for (const int64_t cell : random_labels(static_cast<int64_t>(std::min<Int128>(count, cells)),
                                            static_cast<int64_t>(cells), random))
      chosen.insert({canvas.bounds[0].low + cell / height, canvas.bounds[1].low + cell % height});
  }
  while (std::ssize(chosen) < std::min<Int128>(count, cells))
    chosen.insert({random.within(canvas.bounds[0]), random.within(canvas.bounds[1])});
  Figures points(chosen.begin(), chosen.end());
  if (points.size() < 3) return points;
  const Figure first = points.front();
  const Figure last = points.back();
  if (random.one_in(2)) {
    std::stable_sort(points.begin() + 1, points.end(),
                     [&](const Figure& a, const Figure& b) { return cross_product(first, a, b) > 0; });
    const auto on_last_ray = [&, end = points.back()](const Figure& point) {
      return cross_product(first, point, end) == 0;
    };
    std::reverse(std::find_if(points.begin() + 1, points.end(), on_last_ray), points.end());
    return points;
  }
  const bool any_above =
      std::ranges::any_of(points, [&](const Figure& point) { return cross_product(first, last, point) > 0; });
  const auto back = std::stable_partition(points.begin(), points.end(), [&](const Figure& point) {
    return any_above ? cross_product(first, last, point) <= 0 : cross_product(first, last, point) == 0;
  });
  std::reverse(back, points.end());
  return points;
}

// A line meets a parabola twice at most, also modulo a prime.
Figures in_general_position(const LayoutArea& canvas, int64_t count, Random& random) {
  int64_t prime = std::min(extent_of(canvas.bounds[0]), extent_of(canvas.bounds[1])) + 1;
  while (prime > 1 && !is_prime(static_cast<uint64_t>(prime))) --prime;
  if (Figures polygon = prime < count || random.one_in(4) ? convex_polygon(canvas, count, random) : Figures();
      std::ssize(polygon) >= std::min(count, prime))
    return polygon;
  const std::array<Int128, 3> factors{random.within({1, std::max<int64_t>(1, prime - 1)}),
                                      random.within({0, prime - 1}), random.within({0, prime - 1})};
  Figures points;
  for (const int64_t x : random_labels(std::min(count, prime), prime, random)) {
    const auto y = static_cast<int64_t>(((factors[0] * x + factors[1]) % prime * x + factors[2]) % prime);
    points.push_back({canvas.bounds[0].low + x, canvas.bounds[1].low + y});
  }
  return points;
}

// A side of the canvas, to be cut into parts that each hold a shape.
struct Side {
  Bounds bounds;
  int64_t least;  // the length of a shape
  int64_t gap;

  [[nodiscard]] int64_t max_parts() const { return (extent_of(bounds) + gap) / (least + gap); }

  std::vector<Bounds> cut(int64_t count, bool evenly, Random& random) const {
    const int64_t spare = extent_of(bounds) + gap - count * (least + gap);
    std::vector<int64_t> shifts{0, spare};
    for (int64_t i = 1; i < count; ++i)
      shifts.push_back(evenly ? static_cast<int64_t>(Int128{spare} * i / count) : random.within({0, spare}));
    std::ranges::sort(shifts);
    std::vector<Bounds> parts;
    for (size_t i = 0; i + 1 < shifts.size(); ++i) {
      const int64_t start = bounds.low + static_cast<int64_t>(i) * (least + gap);
      parts.push_back({start + shifts[i], start + least + shifts[i + 1]});
    }
    return parts;
  }

  [[nodiscard]] Bounds inside(Bounds part, bool fills, Random& random) const {
    if (fills) return part;
    const int64_t low = random.within({part.low, part.high - least});
    return {low, random.within({low + least, part.high})};
  }
};

// Each in a cell of its own.
Figures disjoint_shapes(const Layout& layout, const LayoutArea& canvas, int64_t count, Random& random) {
  const bool circles = layout.kind == Layout::Kind::disjoint_circles;
  const bool intervals = layout.kind == Layout::Kind::disjoint_intervals;
  const int64_t gap = layout.touching ? 0 : 1;
  const int64_t radius = std::clamp<int64_t>(canvas.lowest[2], 1 - gap, INT64_MAX / 16);
  const auto side = [&](size_t start, size_t end) {
    const Bounds own = canvas.bounds.at(start);
    if (circles) return Side{{own.low - radius, own.high + radius}, 2 * radius, gap};
    const int64_t least = std::max(canvas.lowest.at(end) - canvas.lowest.at(start), 1 - gap);
    return Side{{own.low, std::min(canvas.bounds.at(end).high, own.high + least)}, least, gap};
  };
  const Side across = side(0, intervals ? 1 : 2);
  const Side down = intervals ? Side{{0, 0}, 0, 1} : side(1, 3);
  count = static_cast<int64_t>(std::min<Int128>(count, Int128{across.max_parts()} * down.max_parts()));
  if (count <= 0) return {};
  const int64_t wished_rows =
      random.one_in(5) ? 1 : static_cast<int64_t>(square_root(count)) + random.within({0, 1});
  const int64_t rows = std::clamp(wished_rows, (count - 1) / across.max_parts() + 1, down.max_parts());
  const int64_t columns = (count - 1) / rows + 1;
  const bool evenly = canvas.fills || random.one_in(2);
  const bool fills = canvas.fills || random.one_in(2);
  const std::vector<Bounds> xs = across.cut(columns, evenly, random);
  const std::vector<Bounds> ys = down.cut(rows, evenly, random);
  Figures shapes;
  for (const int64_t cell : some_up_to(count, rows * columns - 1, random)) {
    const Bounds x = across.inside(xs[static_cast<size_t>(cell % columns)], fills, random);
    const Bounds y = down.inside(ys[static_cast<size_t>(cell / columns)], fills, random);
    const int64_t own = std::min(extent_of(x), extent_of(y)) / 2;
    shapes.push_back(circles     ? Figure{x.low + own, y.low + own, own}
                     : intervals ? Figure{x.low, x.high}
                                 : Figure{x.low, y.low, x.high, y.high});
  }
  return shapes;
}

}  // namespace

std::vector<Figure> plan_layout(const Layout& layout, const LayoutArea& canvas, int64_t count,
                                Random& random) {
  if (count == 0) return {};
  if (!layout.is_polygon()) {
    Figures figures = layout.kind == Layout::Kind::no_three_collinear
                          ? in_general_position(canvas, count, random)
                          : disjoint_shapes(layout, canvas, count, random);
    std::ranges::sort(figures);
    if (!canvas.keeps_order && !random.one_in(4)) random.shuffle(figures);
    return figures;
  }
  const bool is_convex = layout.kind == Layout::Kind::convex_polygon;
  Figures polygon = is_convex || random.one_in(6) ? convex_polygon(canvas, count, random) : Figures();
  if (!is_convex && std::ssize(polygon) < count) polygon = simple_polygon(canvas, count, random);
  if (layout.touching && (std::ssize(polygon) < count || !random.one_in(3))) {
    if (Figures straight = with_straight_angles(canvas, count, random); straight.size() >= polygon.size())
      polygon = std::move(straight);
  }
  if (polygon.size() < 3) return polygon;
  const int turning = layout.orientation != 0 ? layout.orientation : random.one_in(2) ? 1 : -1;
  if ((polygon_orientation(polygon) > 0) != (turning > 0)) std::ranges::reverse(polygon);
  std::rotate(polygon.begin(), polygon.begin() + random.within({0, std::ssize(polygon) - 1}), polygon.end());
  return polygon;
}

}  // namespace judge::input
