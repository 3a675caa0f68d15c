#pragma once

#include <array>
#include <cstdio>

namespace score_difference {

constexpr unsigned kSide = 4;
constexpr unsigned kCells = kSide * kSide;

// The pieces, row by row.
using Board = std::array<int, kCells>;

// Reads a board from standard input and prints what `solve` makes of it. Returns the exit status.
inline int answer_with(int (*solve)(const Board&)) {
  Board board{};
  for (int& piece : board) {
    if (std::scanf("%d", &piece) != 1) return 1;
  }
  std::printf("%d\n", solve(board));
  return 0;
}

}  // namespace score_difference
