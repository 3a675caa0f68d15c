#pragma once

#include "judge/commands/match/game.h"
#include "judge/core/evaluator/evaluator.h"
#include "judge/core/prepare/prepare.h"

namespace judge {

constexpr size_t kMaxGames = 1'000'000;

struct MatchOptions {
  std::vector<ProgramFile> players;
  std::optional<fs::path> boards;
  std::set<size_t> replays;  // the numbers of the games whose pictures are kept
};

struct PlayerStanding {
  std::string player;
  size_t wins = 0;
  size_t draws = 0;
  size_t losses = 0;
  size_t forfeits = 0;  // among the losses
  int64_t margin = 0;
};

struct MatchResult {
  std::vector<std::string> players;
  std::vector<std::string> boards;
  std::vector<Game> games;
  std::vector<PlayerStanding> standings;  // the best first: by wins, with a draw as half, then by margin
};

// Each pair of players plays each board from both sides. One that does not compile forfeits its games. Throws
// UserError, and JudgeError if the referee fails.
MatchResult play_match(Evaluator& evaluator, Problem problem, PrepareOptions preparation,
                       const MatchOptions& options);

constexpr Size kMaxBoardsFileSize = mib(16);

// The boards of a match: the different inputs of the problem's tests.
std::vector<std::string> planned_boards(const PreparedProblem& problem);

// Boards one after another, each an input of the problem or in its short `board` form. If the problem
// describes neither, empty lines separate them. Throws UserError.
std::vector<std::string> read_boards(const fs::path& file, const Problem& problem);

}  // namespace judge
