#pragma once

// The patterns (called shapes) in which version 2 of the test generator orders a list's items, and places the
// walls of a grid.

#include "judge/core/generate/distribution.h"
#include "judge/core/generate/shape_chooser.h"

namespace judge::input {

// An order shape rearranges the keys of a list. If duplicates are allowed, it may also overwrite keys with
// copies of other keys.
using OrderShape = void (*)(SortKeys& keys, Duplicates duplicates, Random& random);
// Returns the order shapes. The shape "random" has a null function, and leaves the keys as they were drawn.
const ShapeMenu<OrderShape>& order_shapes();

// The position of one cell in a grid, counted from 0. `salt` is a random number that is fixed for the whole
// grid.
struct GridCell {
  int64_t row;
  int64_t column;
  int64_t rows;
  int64_t columns;
  uint64_t salt;
};
// A grid shape returns whether a cell is a wall.
using GridShape = bool (*)(const GridCell&);
// Returns the grid shapes. The shape "random" has a null function, and leaves the cells as they were drawn.
const ShapeMenu<GridShape>& grid_shapes();

}  // namespace judge::input
