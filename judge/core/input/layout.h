#pragma once

// Geometric conditions on all the rounds of a repeat together.

#include <array>
#include <optional>

#include "judge/core/input/expression.h"

namespace judge::input {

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
  std::vector<Slot> slots;
  int orientation = 0;  // of a polygon: 1 for counterclockwise, -1 for clockwise, 0 for either
  bool touching =
      false;  // shapes may share points of their borders; a convex polygon may have straight angles
  std::string source;

  [[nodiscard]] bool is_polygon() const {
    return kind == Kind::convex_polygon || kind == Kind::simple_polygon;
  }
};

// The values of a layout's names in one round.
using Figure = std::array<int64_t, 4>;
Figure figure_of(const Layout& layout, const Environment& environment);

// Positive if the way from a through b to c turns left.
Int128 cross_product(const Figure& a, const Figure& b, const Figure& c);
// Positive if it goes round counterclockwise. The polygon must be simple.
Int128 polygon_orientation(std::span<const Figure> polygon);

struct LayoutViolation {
  size_t iteration;
  std::string cause;
};
// Takes n log n steps, or n^2 for no_three_collinear.
std::optional<LayoutViolation> find_violation(const Layout& layout, std::span<const Figure> figures);

// "the points (x, y) are the corners of a convex polygon". `names` are those of its slots.
std::string in_words(const Layout& layout, const std::vector<std::string>& names);

}  // namespace judge::input
