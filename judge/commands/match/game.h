#pragma once

#include <array>

#include "judge/core/evaluator/evaluator.h"

namespace judge {

// Sides are 0 for the player who moves first, and 1.

struct Move {
  size_t side = 0;
  std::string text;
  std::string picture;  // of the board after it
};

struct Game {
  size_t number = 0;
  size_t board = 0;
  std::array<size_t, 2> players{};  // by side
  std::optional<size_t> winner;     // a side; none for a draw
  int64_t margin = 0;               // the first player's; zero for a forfeit
  std::optional<Verdict> forfeit;   // how the loser lost, if not by play: WA for an illegal move
  std::string message;
  std::string picture;  // of the board at the start
  std::vector<Move> moves;
};

// Plays one game on the caller's core, under a referee, whose protocol docs/matches.md describes, and fills
// in its outcome. Throws JudgeError if the referee fails.
void play(const ProblemProgram& referee, const std::array<Invocation, 2>& players, const std::string& board,
          Game& game);

}  // namespace judge
