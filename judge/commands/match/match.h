#pragma once

#include "judge/commands/match/game.h"
#include "judge/core/evaluator/evaluator.h"
#include "judge/core/prepare/prepare.h"

namespace judge {

constexpr size_t kMaxGames = 1'000'000;

struct MatchOptions {
  std::vector<ProgramFile> players;
  // A file of boards to play on, instead of the problem's tests.
  std::optional<fs::path> boards;
  // The numbers of the games to replay. Only these games keep the picture of the board after each move.
  std::set<size_t> replays;
};

// One player's totals over all games of a match.
struct PlayerStanding {
  std::string player;
  size_t wins = 0;
  size_t draws = 0;
  size_t losses = 0;
  // How many of the losses were forfeits.
  size_t forfeits = 0;
  int64_t margin = 0;
};

struct MatchResult {
  std::vector<std::string> players;
  std::vector<std::string> boards;
  std::vector<Game> games;
  // The players, best first. They are ranked by wins, with a draw as half a win, and then by total margin.
  std::vector<PlayerStanding> standings;
};

// Plays a round robin in which each pair of players plays each board from both sides. A player that does not
// compile forfeits its games. Throws UserError, or JudgeError if the referee fails.
MatchResult play_match(Evaluator& evaluator, Problem problem, PrepareOptions preparation,
                       const MatchOptions& options);

constexpr Size kMaxBoardsFileSize = mib(16);

// Returns the default boards of a match, which are the distinct inputs of the problem's tests.
std::vector<std::string> planned_boards(const PreparedProblem& problem);

// Reads a file of consecutive boards. Each is written either as an input of the problem or in the problem's
// short `board` format. If the problem describes neither format, empty lines separate the boards. Throws
// UserError.
std::vector<std::string> read_boards(const fs::path& file, const Problem& problem);

}  // namespace judge
