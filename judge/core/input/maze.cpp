#include "judge/core/input/maze.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace judge::input {
namespace {

constexpr uint32_t kUnseen = UINT32_MAX;

// For every cell, the path from the start that crosses the fewest walls.
struct MazePaths {
  // For each cell, the previous cell on its path.
  std::vector<uint32_t> previous;
  // For each cell, whether its path includes a wall.
  std::vector<bool> is_blocked;
  // The cells that must be connected to each other. The first of them is the start.
  std::vector<size_t> goals;
};

// Returns the first cell with this value, cells.size() if there is none, or `otherwise` if no value is given.
size_t find_cell(std::span<const Value> cells, const std::optional<Value>& value, size_t otherwise) {
  return value ? static_cast<size_t>(std::ranges::find(cells, *value) - cells.begin()) : otherwise;
}

// Finds the paths by a 0-1 breadth-first search, in which entering a wall costs 1 and any other step is free.
// Returns nothing if no cell has the value that `from=` or `to=` names.
std::optional<MazePaths> find_paths(const Grid& grid, std::span<const Value> cells, size_t columns) {
  const auto is_wall = [&](size_t cell) { return cells[cell] == *grid.wall; };
  MazePaths paths{std::vector(cells.size(), kUnseen), std::vector<bool>(cells.size())};
  for (size_t cell = 0; grid.connected && cell < cells.size(); ++cell) {
    if (!is_wall(cell)) paths.goals.push_back(cell);
  }
  if (cells.empty() || (grid.connected && paths.goals.empty())) return paths;
  if (!grid.connected)
    paths.goals = {find_cell(cells, grid.from, 0), find_cell(cells, grid.to, cells.size() - 1)};
  if (std::ranges::max(paths.goals) == cells.size()) return std::nullopt;
  std::deque<size_t> queue;
  const auto visit = [&](size_t cell, size_t from) {
    if (paths.previous[cell] != kUnseen) return;
    paths.previous[cell] = static_cast<uint32_t>(from);
    paths.is_blocked[cell] = paths.is_blocked[from] || is_wall(cell);
    if (is_wall(cell)) {
      queue.push_back(cell);
    } else {
      queue.push_front(cell);
    }
  };
  visit(paths.goals[0], paths.goals[0]);
  while (!queue.empty()) {
    const size_t cell = queue.front();
    queue.pop_front();
    if (cell >= columns) visit(cell - columns, cell);
    if (cell % columns > 0) visit(cell - 1, cell);
    if (cell + columns < cells.size()) visit(cell + columns, cell);
    if ((cell + 1) % columns > 0) visit(cell + 1, cell);
  }
  return paths;
}

}  // namespace

std::string find_missing_path(const Grid& grid, std::span<const Value> cells, size_t columns) {
  const std::optional<MazePaths> paths = find_paths(grid, cells, columns);
  if (!paths) return "has no cell for the start or the end of its path";
  const auto place = [&](size_t cell) {
    return fmt::format("row {}, column {}", cell / columns + 1, cell % columns + 1);
  };
  const auto cut_off = std::find_if(paths->goals.rbegin(), paths->goals.rend(),
                                    [&](size_t goal) { return paths->is_blocked[goal]; });
  return cut_off == paths->goals.rend()
             ? ""
             : fmt::format("has no path from {} to {}", place(paths->goals[0]), place(*cut_off));
}

void open_paths(const Grid& grid, std::span<Value> cells, size_t columns, const Value& open) {
  std::optional<MazePaths> paths = find_paths(grid, cells, columns);
  for (size_t i = 0; paths && i < paths->goals.size(); ++i) {
    for (size_t cell = paths->goals[i]; paths->is_blocked[cell]; cell = paths->previous[cell]) {
      paths->is_blocked[cell] = false;
      if (cells[cell] == *grid.wall) cells[cell] = open;
    }
  }
}

}  // namespace judge::input
