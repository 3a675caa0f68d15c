#pragma once

#include "../wire_game/brute.h"
#include "player.h"

namespace wire_duel {

// Plays out every game after each possible move.
inline Strategy brute(const wires::Board& /*board*/) {
  return [](const wires::Board& position) {
    const auto worth = [&](const wires::Wire& wire) {
      wires::Board next = position;
      use(next, wire);
      return wire_game::brute(next, false, -static_cast<int>(wire.cost()));
    };
    const wires::Wiring legal = wires::legal_wires(position);
    return *std::max_element(legal.begin(), legal.end(),
                             [&](const auto& a, const auto& b) { return worth(a) < worth(b); });
  };
}

}  // namespace wire_duel
