#pragma once

#include <algorithm>
#include <cstddef>

#include "../common/wires.h"

namespace wire_connections {

// Tries all n! ways to give the white dots a black one each.
inline wires::Wiring brute(const wires::Board& board) {
  std::vector<size_t> white;
  std::vector<size_t> black;
  for (size_t position = 1; position <= board.size(); ++position)
    (board[position - 1] == 'W' ? white : black).push_back(position);
  wires::Wiring best;
  do {
    wires::Wiring wiring;
    wiring.reserve(white.size());
    for (size_t i = 0; i < white.size(); ++i)
      wiring.push_back({std::min(white[i], black[i]), std::max(white[i], black[i])});
    if (best.empty() || cost_of(wiring) < cost_of(best)) best = wiring;
  } while (std::next_permutation(black.begin(), black.end()));
  return best;
}

}  // namespace wire_connections
