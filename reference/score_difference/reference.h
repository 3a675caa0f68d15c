#pragma once

#include <algorithm>
#include <climits>
#include <vector>

#include "board.h"

namespace score_difference {

// A set of squares: bit 4r + c is row r, column c.
using Squares = unsigned;

constexpr Squares kAll = 0xFFFF;
constexpr Squares kLeftColumn = 0x1111;
constexpr Squares kRightColumn = 0x8888;
constexpr Squares kBorder = 0xF99F;

inline Squares neighbours(Squares squares) {
  return (squares << kSide | squares >> kSide | (squares & ~kRightColumn) << 1U |
          (squares & ~kLeftColumn) >> 1U) &
         kAll;
}

// The pieces that can be taken: those on the border, and those beside an empty square with a way out.
inline Squares removable(Squares occupied) {
  Squares exposed = kBorder;
  for (Squares before = 0; before != exposed;) {
    before = exposed;
    exposed |= neighbours(exposed & ~occupied);
  }
  return exposed & occupied;
}

// The first player's final lead under best play, by dynamic programming over the 2^16 sets of remaining
// pieces.
inline int reference(const Board& board) {
  std::vector<int> lead(kAll + 1, 0);
  for (Squares occupied = 1; occupied <= kAll; ++occupied) {
    const Squares choices = removable(occupied);
    int best = INT_MIN;
    for (unsigned square = 0; square < kCells; ++square) {
      const Squares piece = 1U << square;
      if ((choices & piece) != 0) best = std::max(best, board[square] - lead[occupied ^ piece]);
    }
    lead[occupied] = best;
  }
  return lead[kAll];
}

}  // namespace score_difference
