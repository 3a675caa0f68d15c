#pragma once

// Ways through a grid that has walls.

#include "judge/core/input/type.h"

namespace judge::input {

// The cells are row by row. Empty if the grid has the ways that it must.
std::string find_missing_path(const Grid& grid, std::span<const Value> cells, size_t columns);

// Turns as few walls as each missing way needs into `open`.
void open_paths(const Grid& grid, std::span<Value> cells, size_t columns, const Value& open);

}  // namespace judge::input
