#pragma once

#include <functional>
#include <iostream>

#include "../common/wires.h"

namespace wire_duel {

// Chooses a wire, given the board with its used dots as '.'.
using Strategy = std::function<wires::Wire(const wires::Board&)>;

// Plays a game on standard input and output, with the strategy that `prepare` makes for the board.
inline void play(const std::function<Strategy(const wires::Board&)>& prepare) {
  size_t n = 0;
  std::cin >> n;
  wires::Board board(2 * n, '.');
  for (char& dot : board) std::cin >> dot;
  std::string side;
  std::cin >> side;
  const Strategy strategy = prepare(board);
  for (size_t turn = 0; turn < n; ++turn) {
    wires::Wire wire;
    if ((turn % 2 == 0) == (side == "first")) {
      wire = strategy(board);
      std::cout << wire.left << ' ' << wire.right << std::endl;
    } else if (!(std::cin >> wire.left >> wire.right)) {
      return;
    }
    use(board, wire);
  }
}

}  // namespace wire_duel
