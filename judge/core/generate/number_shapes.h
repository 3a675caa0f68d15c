#pragma once

// Generation 2's options for single numbers, alone or with their neighbours on a line.

#include <algorithm>
#include <optional>
#include <span>

#include "judge/core/generate/shape_chooser.h"
#include "judge/core/input/random.h"

namespace judge::input {

// One of a series of numbers: the items of a list, or the values of a name over the rounds of a repeat.
struct NumberDraw {
  Bounds bounds;
  int64_t position;  // from 0
  int64_t count;
  uint64_t salt;  // the same for the whole series
  Random& random;
  std::span<const int64_t> earlier;  // some of the numbers that the input has so far
  std::span<const int64_t> constants;
  uint64_t input_salt = 0;  // the same for the whole input

  [[nodiscard]] Int128 any() const { return random.within(bounds); }
  // This far from the low end to the high.
  [[nodiscard]] Int128 at(Int128 part, Int128 whole) const {
    return bounds.low + Int128{bounds.span()} * part / std::max<Int128>(1, whole);
  }
  // Results are wishes, which may lie outside the bounds.
  [[nodiscard]] int64_t fit(Int128 wish) const {
    return static_cast<int64_t>(std::clamp<Int128>(wish, bounds.low, bounds.high));
  }
};

using NumberShape = Int128 (*)(const NumberDraw&);
const ShapeMenu<NumberShape>& number_shapes();
// Whether an option takes so long that a long series should draw from its first results.
bool is_costly(std::string_view number_option);

// For the ends of a range, or the vertices of a query. `first` is the one before it on its line, if any.
using QueryShape = Int128 (*)(const NumberDraw&, std::optional<int64_t> first);
// The option "numbers" has no function: it leaves each to number_shapes().
const ShapeMenu<QueryShape>& query_shapes();

// For two coordinates with the same bounds. Its option "numbers" has no function either.
using PointShape = std::pair<Int128, Int128> (*)(const NumberDraw&);
const ShapeMenu<PointShape>& point_shapes();

}  // namespace judge::input
