#pragma once

#include <algorithm>

#include "../common/wires.h"

namespace wire_greedy {

// Looks at every possible wire on every turn. O(n^3)
inline wires::Wiring brute(wires::Board board) {
  wires::Wiring wiring;
  for (wires::Wiring legal = wires::legal_wires(board); !legal.empty(); legal = wires::legal_wires(board)) {
    wiring.push_back(*std::min_element(legal.begin(), legal.end(),
                                       [](const auto& a, const auto& b) { return a.cost() < b.cost(); }));
    use(board, wiring.back());
  }
  return wiring;
}

}  // namespace wire_greedy
