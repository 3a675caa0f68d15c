#pragma once

// A layout is a geometric condition on all the iterations of a repeat together, such as "these points form a
// convex polygon". Each iteration contributes one figure: a point, an interval, a disc or a rectangle.

#include <array>
#include <optional>

#include "judge/core/input/expression.h"

namespace judge::input {

// The compiled `layout:` of a repeat.
struct Layout {
  enum class Kind {
    convex_polygon,
    simple_polygon,
    no_three_collinear,
    disjoint_intervals,
    disjoint_circles,
    disjoint_rectangles
  };

  Kind kind = Kind::convex_polygon;
  // A figure's numbers, in the order of the layout's arguments. Each is a name, except that the ends of an
  // interval may be computed, as in `disjoint_intervals(x - r, x + r)`.
  std::vector<Expression> numbers;
  bool has_computed_ends = false;
  // The slots of those names. With computed ends, they are the one or two fields of an iteration that the
  // ends use, in ascending order.
  std::vector<Slot> slots;
  // The required orientation of a polygon: 1 for counterclockwise, -1 for clockwise, 0 for either.
  int orientation = 0;
  // Whether disjoint figures may share border points. For a convex polygon this is the option `collinear`,
  // which allows straight angles.
  bool touching = false;
  std::string source;

  [[nodiscard]] bool is_polygon() const {
    return kind == Kind::convex_polygon || kind == Kind::simple_polygon;
  }
};

// The numbers of one iteration, in the order of Layout::numbers: (x, y), (l, r), (x, y, r) or (x1, y1, x2,
// y2). Unused numbers are zero.
using Figure = std::array<int64_t, 4>;
Figure figure_of(const Layout& layout, const Environment& environment);

// Returns (b - a) x (c - a), which is positive if the path from a through b to c turns left, and zero if the
// three points are on a line.
Int128 cross_product(const Figure& a, const Figure& b, const Figure& c);
// Returns a positive number if the vertices are in counterclockwise order. The polygon must be simple.
Int128 polygon_orientation(std::span<const Figure> polygon);

// The reason that figures break a layout, and the index of the iteration to report it at.
struct LayoutViolation {
  size_t iteration;
  std::string cause;
};
// Checks the figures against the layout. Takes O(n log n) time, or O(n^2 log n) for no_three_collinear.
std::optional<LayoutViolation> find_violation(const Layout& layout, std::span<const Figure> figures);

// Words the layout for a statement, as in "The points (x, y) are the vertices of a convex polygon". `names`
// holds the text of each of the layout's numbers.
std::string in_words(const Layout& layout, const std::vector<std::string>& names);

}  // namespace judge::input
