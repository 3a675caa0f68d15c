#pragma once

#include <algorithm>
#include <cstddef>

#include "../common/wires.h"

namespace wire_greedy {

// The shortest wire always joins two dots that are neighbours among the free ones, and removing them makes
// one new pair of neighbours, further apart. So candidates can wait in a bucket for each length. Those of one
// length are sorted when their turn comes, which for all buckets together is O(n log n).
inline wires::Wiring reference(const wires::Board& board) {
  const size_t dots = board.size();
  std::string colour = "." + board + ".";
  std::vector<size_t> before(dots + 2);
  std::vector<size_t> after(dots + 2);
  std::vector<std::vector<size_t>> left_ends(dots);
  const auto make_neighbours = [&](size_t left, size_t right) {
    after[left] = right;
    before[right] = left;
    if (colour[left] + colour[right] == 'W' + 'B') left_ends[right - left].push_back(left);
  };
  for (size_t position = 0; position <= dots; ++position) make_neighbours(position, position + 1);

  wires::Wiring wiring;
  for (size_t length = 1; length < dots; ++length) {
    std::sort(left_ends[length].begin(), left_ends[length].end());
    for (const size_t left : left_ends[length]) {
      const size_t right = left + length;
      if (colour[left] == '.' || colour[right] == '.') continue;
      colour[left] = colour[right] = '.';
      wiring.push_back({left, right});
      make_neighbours(before[left], after[right]);
    }
  }
  return wiring;
}

}  // namespace wire_greedy
