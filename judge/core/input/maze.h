#pragma once

// Paths through a grid that has walls, for the grid options `wall=`, `from=`, `to=` and `connected`.

#include "judge/core/input/type.h"

namespace judge::input {

// Returns the text of an error if the grid lacks a path that it requires, and otherwise an empty string.
// `cells` holds the grid row by row.
std::string find_missing_path(const Grid& grid, std::span<const Value> cells, size_t columns);

// Replaces walls by `open` until the grid has the paths that it requires. Each missing path takes the route
// through the fewest walls.
void open_paths(const Grid& grid, std::span<Value> cells, size_t columns, const Value& open);

}  // namespace judge::input
