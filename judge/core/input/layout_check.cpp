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
using Flaw = std::optional<LayoutViolation>;

// Beyond it, a cross product could pass 128 bits.
constexpr int64_t kMaxCoordinate = 1'000'000'000'000'000'000;

int sign_of(Int128 number) { return number > 0 ? 1 : number < 0 ? -1 : 0; }

LayoutViolation clash(size_t a, size_t b, std::string_view what) {
  return {std::max(a, b), fmt::format("{} that of round {}", what, std::min(a, b) + 1)};
}

std::vector<size_t> sorted_rounds(Figures figures) {
  std::vector<size_t> order(figures.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order,
                    [&](size_t a, size_t b) { return std::tie(figures[a], a) < std::tie(figures[b], b); });
  return order;
}

Flaw find_equal_points(Figures points, const std::vector<size_t>& order) {
  const auto same =
      std::ranges::adjacent_find(order, [&](size_t a, size_t b) { return points[a] == points[b]; });
  return same == order.end() ? Flaw() : clash(same[0], same[1], "this point is the same as");
}

// Keeps the shapes that a moving line meets in order. Two that clash are neighbours there at some time.
class Sweep {
 public:
  using Relation = std::function<bool(size_t, size_t)>;

  Sweep(size_t count, const Relation& below, Relation clashes)
      : active_(below), places_(count), clashes_(std::move(clashes)) {}

  void enter(size_t shape) {
    const auto [place, is_new] = active_.insert(shape);
    if (!is_new) found = {shape, *place};
    places_[shape] = place;
    if (place != active_.begin()) compare(*std::prev(place), shape);
    if (std::next(place) != active_.end()) compare(shape, *std::next(place));
  }

  void leave(size_t shape) {
    const auto above = active_.erase(places_[shape]);
    if (above != active_.begin() && above != active_.end()) compare(*std::prev(above), *above);
  }

  std::optional<std::pair<size_t, size_t>> found;

 private:
  void compare(size_t a, size_t b) {
    if (!found && clashes_(a, b)) found = {a, b};
  }

  std::set<size_t, Relation> active_;
  std::vector<std::set<size_t, Relation>::iterator> places_;
  Relation clashes_;
};

Flaw find_crossing(Figures points, const std::vector<size_t>& order) {
  const size_t count = points.size();
  // Side i goes from vertex i to the next.
  const auto ends = [&](size_t side) { return std::minmax(points[side], points[(side + 1) % count]); };
  const auto below = [&](size_t a, size_t b) {
    const auto [a_start, a_end] = ends(a);
    const auto [b_start, b_end] = ends(b);
    return a_start <= b_start ? cross_product(a_start, a_end, a_start == b_start ? b_end : b_start) > 0
                              : cross_product(b_start, b_end, a_start) < 0;
  };
  const auto meet = [&](size_t a, size_t b) {
    const auto [p, q] = ends(a);
    const auto [r, s] = ends(b);
    return (a + 1) % count != b && (b + 1) % count != a && p <= s && r <= q &&
           sign_of(cross_product(p, q, r)) * sign_of(cross_product(p, q, s)) <= 0 &&
           sign_of(cross_product(r, s, p)) * sign_of(cross_product(r, s, q)) <= 0;
  };
  Sweep sweep(count, below, meet);
  for (const size_t vertex : order) {
    for (const bool starts : {false, true}) {
      for (const size_t side : {(vertex + count - 1) % count, vertex}) {
        if ((ends(side).first == points[vertex]) == starts) starts ? sweep.enter(side) : sweep.leave(side);
        if (sweep.found)
          return clash(sweep.found->first, sweep.found->second,
                       "the side from this vertex meets the side from");
      }
    }
  }
  return std::nullopt;
}

Flaw find_polygon_flaw(const Layout& layout, Figures points) {
  if (points.size() < 3) return LayoutViolation{0, "a polygon needs three vertices"};
  const std::vector<size_t> order = sorted_rounds(points);
  if (Flaw flaw = find_equal_points(points, order)) return flaw;
  const auto before = [&](size_t i) { return points[(i + points.size() - 1) % points.size()]; };
  const auto after = [&](size_t i) { return points[(i + 1) % points.size()]; };
  const int turning = sign_of(polygon_orientation(points));
  for (size_t i = 0; i < points.size(); ++i) {
    const int here = sign_of(cross_product(before(i), points[i], after(i)));
    if (here == 0 && (before(i) < points[i]) == (after(i) < points[i]))
      return LayoutViolation{i, "the polygon doubles back at this vertex"};
    if (layout.kind == Layout::Kind::convex_polygon && here != turning && (here != 0 || !layout.touching))
      return LayoutViolation{i, here == 0 ? "this vertex is on a line with its neighbours"
                                          : "the polygon is not convex at this vertex"};
  }
  if (Flaw flaw = find_crossing(points, order)) return flaw;
  if (layout.orientation == -turning)
    return LayoutViolation{0,
                           turning > 0 ? "the polygon goes counterclockwise" : "the polygon goes clockwise"};
  return std::nullopt;
}

Flaw find_collinear(Figures points) {
  if (std::ssize(points) > kMaxPairwiseItems)
    return LayoutViolation{0, fmt::format("there are more than the limit of {} points", kMaxPairwiseItems)};
  std::vector<size_t> order = sorted_rounds(points);
  if (Flaw flaw = find_equal_points(points, order)) return flaw;
  // The later points are in a half plane, where angles have an order. Rounding keeps the order of slopes.
  std::vector<std::pair<double, size_t>> later;
  for (auto first = order.begin(); first != order.end(); ++first) {
    const Figure& origin = points[*first];
    later.clear();
    for (const size_t round : std::span(first + 1, order.end())) {
      const auto across = static_cast<long double>(points[round][0] - origin[0]);
      const auto up = static_cast<long double>(points[round][1] - origin[1]);
      later.emplace_back(across > 0 ? static_cast<double>(up / across) : HUGE_VAL, round);
    }
    const auto before = [&](const auto& a, const auto& b) {
      return a.first != b.first ? a.first < b.first
                                : cross_product(origin, points[a.second], points[b.second]) > 0;
    };
    std::ranges::sort(later, before);
    const auto same = std::ranges::adjacent_find(later, std::not_fn(before));
    if (same == later.end()) continue;
    std::array rounds{*first, same[0].second, same[1].second};
    std::ranges::sort(rounds);
    return LayoutViolation{rounds[2], fmt::format("this point is on a line with those of rounds {} and {}",
                                                  rounds[0] + 1, rounds[1] + 1)};
  }
  return std::nullopt;
}

// Each shape as the rectangle around it. An interval has some height, so that only its ends count.
Figure box_of(Layout::Kind kind, const Figure& figure) {
  const auto [a, b, c, d] = figure;
  if (kind == Layout::Kind::disjoint_intervals) return {a, 0, b, 1};
  return kind == Layout::Kind::disjoint_circles ? Figure{a - c, b - c, a + c, b + c} : figure;
}

Flaw find_overlap(const Layout& layout, Figures figures) {
  const bool circles = layout.kind == Layout::Kind::disjoint_circles;
  const int gap = layout.touching ? 0 : 1;
  std::vector<std::tuple<int64_t, bool, size_t>> events;  // at one place, shapes that may touch leave first
  for (size_t i = 0; i < figures.size(); ++i) {
    const auto [left, bottom, right, top] = box_of(layout.kind, figures[i]);
    if (left + 1 - gap > right || bottom + 1 - gap > top)
      return LayoutViolation{i, left > right || bottom > top
                                    ? "this ends before it starts"
                                    : "this has no extent, which what may touch needs"};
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
  for (const auto& [place, is_late, shape] : events) {
    is_late == layout.touching ? sweep.enter(shape) : sweep.leave(shape);
    if (sweep.found)
      return clash(sweep.found->first, sweep.found->second,
                   layout.touching ? "this overlaps" : "this has a point in common with");
  }
  return std::nullopt;
}

}  // namespace

Int128 cross_product(const Figure& a, const Figure& b, const Figure& c) {
  return (Int128{b[0]} - a[0]) * (Int128{c[1]} - a[1]) - (Int128{b[1]} - a[1]) * (Int128{c[0]} - a[0]);
}

Int128 polygon_orientation(std::span<const Figure> polygon) {
  const auto corner = static_cast<size_t>(std::ranges::min_element(polygon) - polygon.begin());
  return cross_product(polygon[(corner + polygon.size() - 1) % polygon.size()], polygon[corner],
                       polygon[(corner + 1) % polygon.size()]);
}

std::optional<LayoutViolation> find_violation(const Layout& layout, std::span<const Figure> figures) {
  for (size_t i = 0; i < figures.size(); ++i) {
    if (std::ranges::any_of(figures[i], [](int64_t number) { return magnitude(number) > kMaxCoordinate; }))
      return LayoutViolation{i, "this is beyond the limit of 10^18 for a layout"};
  }
  if (layout.is_polygon()) return find_polygon_flaw(layout, figures);
  return layout.kind == Layout::Kind::no_three_collinear ? find_collinear(figures)
                                                         : find_overlap(layout, figures);
}

}  // namespace judge::input
