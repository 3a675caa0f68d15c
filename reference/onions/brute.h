#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "../common/wires.h"

namespace onions {

// Cuts after each balanced prefix, and closes each unused dot at the end of the shortest balanced run that it
// starts. O(n^3)
inline std::pair<int, wires::Wiring> brute(const wires::Board& board) {
  const auto balanced = [&](size_t first, size_t last) {
    const std::string run = board.substr(first - 1, last - first + 1);
    return std::count(run.begin(), run.end(), 'W') == std::count(run.begin(), run.end(), 'B');
  };
  int pieces = 0;
  wires::Wiring wiring;
  std::vector<bool> closes(board.size() + 1);
  for (size_t left = 1; left <= board.size(); ++left) {
    if (balanced(1, left)) ++pieces;
    if (closes[left]) continue;
    size_t right = left + 1;
    while (!balanced(left, right)) ++right;
    closes[right] = true;
    wiring.push_back({left, right});
  }
  return {pieces, wiring};
}

}  // namespace onions
