#pragma once

#include <algorithm>
#include <climits>
#include <cstddef>

#include "../common/wires.h"

namespace wire_game {

// Perfect play on one board of at most 22 dots, by memoised search over the sets of free dots. O(C(2n, n)
// n^2)
class Perfect {
 public:
  explicit Perfect(const wires::Board& board)
      : wires_(wires::legal_wires(board)), known_(size_t{1} << board.size(), kUnknown) {}

  // The other's further costs minus the mover's own, where used dots are '.'.
  int margin(const wires::Board& position) { return margin(free_dots(position)); }

  // A move that keeps that margin. The position must have a free dot.
  wires::Wire move(const wires::Board& position) {
    const unsigned free = free_dots(position);
    return *std::find_if(wires_.begin(), wires_.end(), [&](const wires::Wire& wire) {
      return (free & ends(wire)) == ends(wire) && after(free, wire) == margin(free);
    });
  }

 private:
  static constexpr short kUnknown = SHRT_MIN;

  static unsigned ends(const wires::Wire& wire) { return 1U << (wire.left - 1) | 1U << (wire.right - 1); }

  static unsigned free_dots(const wires::Board& position) {
    unsigned free = 0;
    for (size_t dot = 0; dot < position.size(); ++dot) free |= position[dot] != '.' ? 1U << dot : 0;
    return free;
  }

  int after(unsigned free, const wires::Wire& wire) {
    return -static_cast<int>(wire.cost()) - margin(free ^ ends(wire));
  }

  int margin(unsigned free) {
    if (free == 0) return 0;
    if (known_[free] != kUnknown) return known_[free];
    int best = INT_MIN;
    for (const wires::Wire& wire : wires_) {
      if ((free & ends(wire)) == ends(wire)) best = std::max(best, after(free, wire));
    }
    return known_[free] = static_cast<short>(best);
  }

  wires::Wiring wires_;
  std::vector<short> known_;
};

inline int reference(const wires::Board& board) { return Perfect(board).margin(board); }

}  // namespace wire_game
