#pragma once

#include <array>

#include "judge/core/evaluator/evaluator.h"

namespace judge {

// A side is 0 for the player who moves first, and 1 for the other player.

// A move that the referee has recorded for replays.
struct Move {
  size_t side = 0;
  std::string text;
  // The referee's drawing of the board after the move.
  std::string picture;
};

// One game of a match, between two players on one board.
struct Game {
  // The game's number in the match, counting from 1.
  size_t number = 0;
  // An index into MatchResult::boards.
  size_t board = 0;
  // For each side, an index into MatchResult::players.
  std::array<size_t, 2> players{};
  // The side that won. It is empty for a draw, and if both players forfeit.
  std::optional<size_t> winner;
  // The first player's winning margin, which is negative for a loss and zero for a forfeit.
  int64_t margin = 0;
  // The loser's verdict if the game was forfeited, such as WA for an illegal move.
  std::optional<Verdict> forfeit;
  // The reason for the forfeit.
  std::string message;
  // The referee's drawing of the board before the first move.
  std::string picture;
  std::vector<Move> moves;
};

// Plays one game on the calling thread's core, and fills in the game's outcome and moves.
// docs/contestant/matches.md describes the referee's protocol. Throws JudgeError if the referee fails.
void play(const ProblemProgram& referee, const std::array<Invocation, 2>& players, const std::string& board,
          Game& game);

}  // namespace judge
