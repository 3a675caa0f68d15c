#pragma once

#include "../wire_game/reference.h"
#include "player.h"

namespace wire_duel {

inline Strategy reference(const wires::Board& board) {
  return [perfect = wire_game::Perfect(board)](const wires::Board& position) mutable {
    return perfect.move(position);
  };
}

}  // namespace wire_duel
