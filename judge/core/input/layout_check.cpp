// Checks the figures of a repeat against its layout. Every decision is made in exact integer arithmetic.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>

#include "judge/core/input/layout.h"
#include "judge/core/input/where.h"

namespace judge::input {
namespace {

using Figures = std::span<const Figure>;
using MaybeViolation = std::optional<LayoutViolation>;

// With larger coordinates, a cross product could overflow 128 bits.
constexpr int64_t kMaxCoordinate = 1'000'000'000'000'000'000;

int sign_of(Int128 number) {
  if (number == 0) return 0;
  return number > 0 ? 1 : -1;
}

// Reports a conflict between iterations `a` and `b` at the later of the two. The message is `what`, followed
// by the number of the earlier iteration.
LayoutViolation conflict(size_t a, size_t b, std::string_view what) {
  return {std::max(a, b), fmt::format("{} the one in iteration {}", what, std::min(a, b) + 1)};
}

// Returns the indices of the figures, sorted by x and then by y.
std::vector<size_t> sorted_indices(Figures figures) {
  std::vector<size_t> order(figures.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order,
                    [&](size_t a, size_t b) { return std::tie(figures[a], a) < std::tie(figures[b], b); });
  return order;
}

// Finds two equal points. `order` must come from sorted_indices().
MaybeViolation find_equal_points(Figures points, const std::vector<size_t>& order) {
  const auto same =
      std::ranges::adjacent_find(order, [&](size_t a, size_t b) { return points[a] == points[b]; });
  return same == order.end() ? MaybeViolation() : conflict(same[0], same[1], "this point is the same as");
}

// The state of a sweep line, as in the Shamos-Hoey algorithm: the figures that a vertical line crosses as it
// moves from left to right, ordered from bottom to top. If any two figures intersect, then some intersecting
// pair becomes adjacent in that order, so only neighbours have to be compared.
class Sweep {
 public:
  using Relation = std::function<bool(size_t, size_t)>;

  Sweep(size_t count, const Relation& below, Relation intersects)
      : active_(below), places_(count), intersects_(std::move(intersects)) {}

  void enter(size_t figure) {
    const auto [place, is_new] = active_.insert(figure);
    if (!is_new) found = {figure, *place};
    places_[figure] = place;
    if (place != active_.begin()) compare(*std::prev(place), figure);
    if (std::next(place) != active_.end()) compare(figure, *std::next(place));
  }

  void leave(size_t figure) {
    const auto above = active_.erase(places_[figure]);
    if (above != active_.begin() && above != active_.end()) compare(*std::prev(above), *above);
  }

  // Two figures that intersect, once the sweep has found such a pair.
  std::optional<std::pair<size_t, size_t>> found;

 private:
  void compare(size_t a, size_t b) {
    if (!found && intersects_(a, b)) found = {a, b};
  }

  std::set<size_t, Relation> active_;
  std::vector<std::set<size_t, Relation>::iterator> places_;
  Relation intersects_;
};

// Finds two sides of a polygon that cross or touch, other than consecutive sides at their shared vertex.
MaybeViolation find_crossing(Figures points, const std::vector<size_t>& order) {
  const size_t count = points.size();
  // Side i goes from vertex i to the next vertex. Its ends are returned from left to right.
  const auto ends = [&](size_t side) { return std::minmax(points[side], points[(side + 1) % count]); };
  const auto below = [&](size_t a, size_t b) {
    const auto [a_start, a_end] = ends(a);
    const auto [b_start, b_end] = ends(b);
    if (a_start > b_start) return cross_product(b_start, b_end, a_start) < 0;
    return cross_product(a_start, a_end, a_start == b_start ? b_end : b_start) > 0;
  };
  // Two segments meet if their ranges overlap and the ends of each are not strictly on one side of the other.
  const auto sides_meet = [&](size_t a, size_t b) {
    const auto [p, q] = ends(a);
    const auto [r, s] = ends(b);
    return (a + 1) % count != b && (b + 1) % count != a && p <= s && r <= q &&
           sign_of(cross_product(p, q, r)) * sign_of(cross_product(p, q, s)) <= 0 &&
           sign_of(cross_product(r, s, p)) * sign_of(cross_product(r, s, q)) <= 0;
  };
  Sweep sweep(count, below, sides_meet);
  for (const size_t vertex : order) {
    // The sides that end at this vertex leave the sweep before the sides that start here enter it.
    for (const bool entering : {false, true}) {
      for (const size_t side : {(vertex + count - 1) % count, vertex}) {
        const bool starts_here = ends(side).first == points[vertex];
        if (entering && starts_here) sweep.enter(side);
        if (!entering && !starts_here) sweep.leave(side);
        if (sweep.found)
          return conflict(sweep.found->first, sweep.found->second,
                          "the side from this vertex meets the side from");
      }
    }
  }
  return std::nullopt;
}

// Checks a convex or simple polygon. A convex polygon is a simple polygon that turns the same way at every
// vertex.
MaybeViolation find_polygon_violation(const Layout& layout, Figures points) {
  if (points.size() < 3) return LayoutViolation{0, "a polygon needs three vertices"};
  const std::vector<size_t> order = sorted_indices(points);
  if (MaybeViolation violation = find_equal_points(points, order)) return violation;
  const auto before = [&](size_t i) { return points[(i + points.size() - 1) % points.size()]; };
  const auto after = [&](size_t i) { return points[(i + 1) % points.size()]; };
  const int orientation = sign_of(polygon_orientation(points));
  for (size_t i = 0; i < points.size(); ++i) {
    const int turn = sign_of(cross_product(before(i), points[i], after(i)));
    if (turn == 0 && (before(i) < points[i]) == (after(i) < points[i]))
      return LayoutViolation{i, "the polygon doubles back at this vertex"};
    if (layout.kind == Layout::Kind::convex_polygon && turn != orientation && (turn != 0 || !layout.touching))
      return LayoutViolation{i, turn == 0 ? "this vertex is on a line with its neighbours"
                                          : "the polygon is not convex at this vertex"};
  }
  if (MaybeViolation violation = find_crossing(points, order)) return violation;
  if (layout.orientation == -orientation)
    return LayoutViolation{
        0, orientation > 0 ? "the polygon goes counterclockwise" : "the polygon goes clockwise"};
  return std::nullopt;
}

// Finds three points on a line. For each point, it sorts the later points by direction and looks for a tie.
MaybeViolation find_collinear(Figures points) {
  if (std::ssize(points) > kMaxPairwiseItems)
    return LayoutViolation{0, fmt::format("the number of points exceeds the limit of {}", kMaxPairwiseItems)};
  std::vector<size_t> order = sorted_indices(points);
  if (MaybeViolation violation = find_equal_points(points, order)) return violation;
  // The later points lie in one half plane, so their slopes order them by angle. A floating-point slope is
  // quick to compare and rounding never reverses two slopes, so only ties need the exact cross product.
  std::vector<std::pair<double, size_t>> later;
  for (auto first = order.begin(); first != order.end(); ++first) {
    const Figure& origin = points[*first];
    later.clear();
    for (const size_t index : std::span(first + 1, order.end())) {
      const auto dx = static_cast<long double>(points[index][0] - origin[0]);
      const auto dy = static_cast<long double>(points[index][1] - origin[1]);
      later.emplace_back(dx > 0 ? static_cast<double>(dy / dx) : HUGE_VAL, index);
    }
    const auto before = [&](const auto& a, const auto& b) {
      return a.first != b.first ? a.first < b.first
                                : cross_product(origin, points[a.second], points[b.second]) > 0;
    };
    std::ranges::sort(later, before);
    const auto same = std::ranges::adjacent_find(later, std::not_fn(before));
    if (same == later.end()) continue;
    std::array iterations{*first, same[0].second, same[1].second};
    std::ranges::sort(iterations);
    return LayoutViolation{iterations[2],
                           fmt::format("this point is on a line with the points of iterations {} and {}",
                                       iterations[0] + 1, iterations[1] + 1)};
  }
  return std::nullopt;
}

// Returns the bounding box (left, bottom, right, top) of a figure. An interval gets a height of 1, so that
// only its ends decide whether it overlaps another.
Figure box_of(Layout::Kind kind, const Figure& figure) {
  const auto [a, b, c, d] = figure;
  if (kind == Layout::Kind::disjoint_intervals) return {a, 0, b, 1};
  return kind == Layout::Kind::disjoint_circles ? Figure{a - c, b - c, a + c, b + c} : figure;
}

// Finds two intervals, discs or rectangles that are not disjoint.
MaybeViolation find_overlap(const Layout& layout, Figures figures) {
  const bool circles = layout.kind == Layout::Kind::disjoint_circles;
  // Coordinates are integers, so figures that may not touch must be at least 1 apart.
  const int gap = layout.touching ? 0 : 1;
  // Each event is (x, is_late, figure). At equal x, figures that may touch leave before others enter, so they
  // never meet in the sweep. Figures that may not touch enter first.
  std::vector<std::tuple<int64_t, bool, size_t>> events;
  for (size_t i = 0; i < figures.size(); ++i) {
    const auto [left, bottom, right, top] = box_of(layout.kind, figures[i]);
    if (left + 1 - gap > right || bottom + 1 - gap > top)
      return LayoutViolation{i, left > right || bottom > top ? "this figure ends before it starts"
                                                             : "this figure has zero width or height"};
    events.insert(events.end(), {{left, layout.touching, i}, {right, !layout.touching, i}});
  }
  std::ranges::sort(events);
  const auto height = [&](size_t i) { return circles ? figures[i][1] : box_of(layout.kind, figures[i])[1]; };
  const auto overlap = [&](size_t a, size_t b) {
    const auto square = [](Int128 number) { return number * number; };
    const Figure &p = figures[a], &q = figures[b];
    if (circles) return square(p[0] - q[0]) + square(p[1] - q[1]) < square(p[2] + q[2]) + gap;
    return std::max(height(a), height(b)) <
           std::min(box_of(layout.kind, p)[3], box_of(layout.kind, q)[3]) + gap;
  };
  Sweep sweep(
      figures.size(), [&](size_t a, size_t b) { return height(a) < height(b); }, overlap);
  for (const auto& [place, is_late, figure] : events) {
    const bool enters = is_late == layout.touching;
    if (enters) {
      sweep.enter(figure);
    } else {
      sweep.leave(figure);
    }
    if (sweep.found)
      return conflict(sweep.found->first, sweep.found->second,
                      layout.touching ? "this figure overlaps" : "this figure has a point in common with");
  }
  return std::nullopt;
}

}  // namespace

Int128 cross_product(const Figure& a, const Figure& b, const Figure& c) {
  return (Int128{b[0]} - a[0]) * (Int128{c[1]} - a[1]) - (Int128{b[1]} - a[1]) * (Int128{c[0]} - a[0]);
}

Int128 polygon_orientation(std::span<const Figure> polygon) {
  // The leftmost vertex is on the convex hull, so the polygon turns there the way that it turns as a whole.
  const auto corner = static_cast<size_t>(std::ranges::min_element(polygon) - polygon.begin());
  return cross_product(polygon[(corner + polygon.size() - 1) % polygon.size()], polygon[corner],
                       polygon[(corner + 1) % polygon.size()]);
}

std::optional<LayoutViolation> find_violation(const Layout& layout, std::span<const Figure> figures) {
  for (size_t i = 0; i < figures.size(); ++i) {
    if (std::ranges::any_of(figures[i], [](int64_t number) { return magnitude(number) > kMaxCoordinate; }))
      return LayoutViolation{i, "a number of this figure exceeds 10^18, the limit for a layout"};
  }
  if (layout.is_polygon()) return find_polygon_violation(layout, figures);
  return layout.kind == Layout::Kind::no_three_collinear ? find_collinear(figures)
                                                         : find_overlap(layout, figures);
}

}  // namespace judge::input
