#pragma once

// The shapes of numbers in generation 2: for single numbers (number_shapes.cpp), and for the pairs that make
// a query or a point (queries.cpp).

#include <algorithm>
#include <optional>
#include <span>

#include "judge/core/generate/shape_chooser.h"
#include "judge/core/input/random.h"

namespace judge::input {

// What a shape knows when it draws one number of a series. A series is the items of a list, or the values of
// one name over the iterations of a repeat.
struct NumberDraw {
  Bounds bounds;
  // The index of this number in its series, from 0, and the length of the series.
  int64_t position;
  int64_t count;
  // A random number that is fixed for the whole series, from which a shape derives its parameters.
  uint64_t salt;
  Random& random;
  // A sample of the numbers that the input has so far, with the most recent last.
  std::span<const int64_t> earlier;
  // The constants of the style (see Style::constants).
  std::span<const int64_t> constants;
  // A random number that is fixed for the whole input.
  uint64_t input_salt = 0;

  // Draws a uniformly random number within the bounds.
  [[nodiscard]] Int128 uniform() const { return random.within(bounds); }
  // Returns the number that lies `part` / `whole` of the way from the lower bound to the upper bound.
  [[nodiscard]] Int128 at(Int128 part, Int128 whole) const {
    return bounds.low + Int128{bounds.span()} * part / std::max<Int128>(1, whole);
  }
  // Clamps a number to the bounds. A shape may return a number outside them, so callers pass its result
  // through this.
  [[nodiscard]] int64_t fit(Int128 preferred) const {
    return static_cast<int64_t>(std::clamp<Int128>(preferred, bounds.low, bounds.high));
  }
};

// A number shape returns the next number of a series.
using NumberShape = Int128 (*)(const NumberDraw&);
const ShapeMenu<NumberShape>& number_shapes();
// Returns whether a shape is so slow that a long series should reuse its first few hundred results.
bool is_costly(std::string_view shape_name);

// A query shape returns one end of a range, or one vertex of a pair. `first` is empty for the first number of
// the pair, and holds that number when the second is drawn.
using QueryShape = Int128 (*)(const NumberDraw&, const std::optional<int64_t>& first);
// Returns the query shapes. The shape "numbers" has a null function: each number then gets its own number
// shape.
const ShapeMenu<QueryShape>& query_shapes();

// A point shape returns both coordinates of a point. The two coordinates have the same bounds.
using PointShape = std::pair<Int128, Int128> (*)(const NumberDraw&);
// Returns the point shapes. The shape "numbers" has a null function: each coordinate then gets its own number
// shape.
const ShapeMenu<PointShape>& point_shapes();

}  // namespace judge::input
