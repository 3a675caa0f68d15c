#pragma once

// Generation 2's options for the order of a list, and for the pattern of a grid.

#include "judge/core/generate/distribution.h"
#include "judge/core/generate/shape_chooser.h"

namespace judge::input {

// Unless `may_repeat`, the result is a permutation of the keys.
using OrderShape = void (*)(SortKeys& keys, bool may_repeat, Random& random);
// The option "random" has no function.
const ShapeMenu<OrderShape>& order_shapes();

struct GridCell {
  int64_t row;
  int64_t column;
  int64_t rows;
  int64_t columns;
  uint64_t salt;
};
// Whether the cell is a wall. The option "random" has no function.
using GridShape = bool (*)(const GridCell&);
const ShapeMenu<GridShape>& grid_shapes();

}  // namespace judge::input
