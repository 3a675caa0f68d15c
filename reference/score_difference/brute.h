#pragma once

#include <algorithm>
#include <bitset>
#include <unordered_map>

#include "board.h"

namespace score_difference {

// Plays the game out as the rules are written, and shares no reasoning with the reference: each piece looks
// for its own path off the board, and the search tracks the points that the player to move will collect.
class Search {
 public:
  explicit Search(const Board& board) : board_(board) {}

  // The most that the player to move collects, of the `total` that is still on the board.
  int collect(int total) {
    if (taken_.all()) return 0;
    if (const auto known = collected_.find(taken_); known != collected_.end()) return known->second;
    int most = 0;
    for (unsigned square = 0; square < kCells; ++square) {
      std::bitset<kCells> visited;
      if (taken_[square] || !can_leave(square, visited)) continue;
      taken_.set(square);
      most = std::max(most, total - collect(total - board_[square]));
      taken_.reset(square);
    }
    return collected_[taken_] = most;
  }

 private:
  bool can_leave(unsigned square, std::bitset<kCells>& visited) const {
    const unsigned row = square / kSide;
    const unsigned column = square % kSide;
    if (row == 0 || row == kSide - 1 || column == 0 || column == kSide - 1) return true;
    visited.set(square);
    for (const unsigned next : {square - kSide, square + kSide, square - 1, square + 1}) {
      if (taken_[next] && !visited[next] && can_leave(next, visited)) return true;
    }
    return false;
  }

  Board board_;
  std::bitset<kCells> taken_;
  std::unordered_map<std::bitset<kCells>, int> collected_;
};

// The pieces must be positive.
inline int brute(const Board& board) {
  int total = 0;
  for (const int piece : board) total += piece;
  const int first = Search(board).collect(total);
  return first - (total - first);
}

}  // namespace score_difference
