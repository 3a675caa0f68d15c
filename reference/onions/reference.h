#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "../common/wires.h"

namespace onions {

// The number of pieces, and the wires by left end. The open dots all have one colour, and form a stack. O(n)
inline std::pair<int, wires::Wiring> reference(const wires::Board& board) {
  int pieces = 0;
  wires::Wiring wiring;
  std::vector<size_t> open;  // indices into the wiring
  for (size_t position = 1; position <= board.size(); ++position) {
    if (open.empty() || board[wiring[open.back()].left - 1] == board[position - 1]) {
      open.push_back(wiring.size());
      wiring.push_back({position, 0});
    } else {
      wiring[open.back()].right = position;
      open.pop_back();
      if (open.empty()) ++pieces;
    }
  }
  return {pieces, wiring};
}

}  // namespace onions
