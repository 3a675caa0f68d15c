#include "judge/core/input/maze.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace judge::input {
namespace {

constexpr uint32_t kUnseen = UINT32_MAX;

// From the start to every cell, the way through the fewest walls.
struct Ways {
  std::vector<uint32_t> before;
  std::vector<bool> is_blocked;
  std::vector<size_t> goals;
};

size_t place_of(std::span<const Value> cells, const std::optional<Value>& value, size_t otherwise) {
  return value ? static_cast<size_t>(std::ranges::find(cells, *value) - cells.begin()) : otherwise;
}

// Empty if an end is missing.
std::optional<Ways> find_ways(const Grid& grid, std::span<const Value> cells, size_t columns) {
  const auto is_wall = [&](size_t cell) { return cells[cell] == *grid.wall; };
  Ways ways{std::vector(cells.size(), kUnseen), std::vector<bool>(cells.size())};
  for (size_t cell = 0; grid.connected && cell < cells.size(); ++cell) {
    if (!is_wall(cell)) ways.goals.push_back(cell);
  }
  if (cells.empty() || (grid.connected && ways.goals.empty())) return ways;
  if (!grid.connected)
    ways.goals = {place_of(cells, grid.from, 0), place_of(cells, grid.to, cells.size() - 1)};
  if (std::ranges::max(ways.goals) == cells.size()) return std::nullopt;
  std::deque<size_t> queue;
  const auto reach = [&](size_t cell, size_t from) {
    if (ways.before[cell] != kUnseen) return;
    ways.before[cell] = static_cast<uint32_t>(from);
    ways.is_blocked[cell] = ways.is_blocked[from] || is_wall(cell);
    is_wall(cell) ? queue.push_back(cell) : queue.push_front(cell);
  };
  for (reach(ways.goals[0], ways.goals[0]); !queue.empty();) {
    const size_t cell = queue.front();
    queue.pop_front();
    if (cell >= columns) reach(cell - columns, cell);
    if (cell % columns > 0) reach(cell - 1, cell);
    if (cell + columns < cells.size()) reach(cell + columns, cell);
    if ((cell + 1) % columns > 0) reach(cell + 1, cell);
  }
  return ways;
}

}  // namespace

std::string find_missing_path(const Grid& grid, std::span<const Value> cells, size_t columns) {
  const std::optional<Ways> ways = find_ways(grid, cells, columns);
  if (!ways) return "lacks an end of its path";
  const auto place = [&](size_t cell) {
    return fmt::format("row {}, column {}", cell / columns + 1, cell % columns + 1);
  };
  const auto cut_off = std::find_if(ways->goals.rbegin(), ways->goals.rend(),
                                    [&](size_t goal) { return ways->is_blocked[goal]; });
  return cut_off == ways->goals.rend()
             ? ""
             : fmt::format("has no way from {} to {}", place(ways->goals[0]), place(*cut_off));
}

void open_paths(const Grid& grid, std::span<Value> cells, size_t columns, const Value& open) {
  std::optional<Ways> ways = find_ways(grid, cells, columns);
  for (size_t i = 0; ways && i < ways->goals.size(); ++i) {
    for (size_t cell = ways->goals[i]; ways->is_blocked[cell]; cell = ways->before[cell]) {
      ways->is_blocked[cell] = false;
      if (cells[cell] == *grid.wall) cells[cell] = open;
    }
  }
}

}  // namespace judge::input
