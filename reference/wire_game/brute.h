#pragma once

#include <algorithm>
#include <climits>

#include "../common/wires.h"

namespace wire_game {

// Plays out all (n!)^2 games. The first player wants the second's total minus the first's high, and the
// second wants it low.
inline int brute(const wires::Board& board, bool first_to_move = true, int so_far = 0) {
  const wires::Wiring legal = wires::legal_wires(board);
  int result = legal.empty() ? so_far : first_to_move ? INT_MIN : INT_MAX;
  for (const wires::Wire& wire : legal) {
    wires::Board next = board;
    use(next, wire);
    const auto cost = static_cast<int>(wire.cost());
    result = first_to_move ? std::max(result, brute(next, false, so_far - cost))
                           : std::min(result, brute(next, true, so_far + cost));
  }
  return result;
}

}  // namespace wire_game
