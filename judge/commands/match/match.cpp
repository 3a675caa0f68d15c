#include "judge/commands/match/match.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/prepare/problem_sources.h"

namespace judge {
namespace {

// Names each player after its file. A file that is entered more than once gets a suffix such as " (2)".
std::vector<std::string> names_of(const std::vector<ProgramFile>& players) {
  std::vector<std::string> names;
  std::map<std::string, int> entries;
  for (const ProgramFile& player : players) {
    const int entry = ++entries[player.path];
    names.push_back(entry == 1 ? player.path.string() : fmt::format("{} ({})", player.path.native(), entry));
  }
  return names;
}

std::vector<Game> schedule(size_t players, size_t boards) {
  if (players * (players - 1) * boards > kMaxGames)
    throw UserError(fmt::format("this match would have more than {} games", kMaxGames));
  std::vector<Game> games;
  for (size_t a = 0; a < players; ++a) {
    for (size_t b = a + 1; b < players; ++b) {
      for (size_t board = 0; board < boards; ++board) {
        games.push_back({games.size() + 1, board, {a, b}});
        games.push_back({games.size() + 1, board, {b, a}});
      }
    }
  }
  return games;
}

std::vector<PlayerStanding> rank(const std::vector<std::string>& players, const std::vector<Game>& games) {
  std::vector<PlayerStanding> rows;
  rows.reserve(players.size());
  for (const std::string& player : players) rows.push_back({player});
  for (const Game& game : games) {
    for (size_t side = 0; side < 2; ++side) {
      PlayerStanding& row = rows[game.players.at(side)];
      const bool lost = game.winner != side && (game.winner || game.forfeit);
      if (lost) {
        ++row.losses;
      } else if (game.winner) {
        ++row.wins;
      } else {
        ++row.draws;
      }
      if (lost && game.forfeit) ++row.forfeits;
      row.margin += side == 0 ? game.margin : -game.margin;
    }
  }
  const auto ranking_key = [](const PlayerStanding& row) {
    return std::pair(2 * row.wins + row.draws, row.margin);
  };
  std::ranges::stable_sort(rows,
                           [&](const auto& a, const auto& b) { return ranking_key(a) > ranking_key(b); });
  return rows;
}

}  // namespace

MatchResult play_match(Evaluator& evaluator, Problem problem, PrepareOptions preparation,
                       const MatchOptions& options) {
  if (!problem.match)
    throw UserError({problem.file}, "this problem has no 'referee', so it cannot be played as a match");
  if (options.players.size() < 2) throw UserError("a match needs at least two players");
  MatchResult result{names_of(options.players)};
  if (options.boards) result.boards = read_boards(*options.boards, problem);

  const ProblemSources reader(evaluator.languages, problem);
  std::vector<Build> builds(options.players.size());
  std::vector<fs::path> folders;
  for (const ProgramFile& player : options.players) {
    preparation.alongside.emplace_back(
        [&, index = folders.size(), sources = reader.solution(player, options.players)] {
          builds[index] = evaluator.build(sources);
        });
    folders.push_back(player.path.parent_path());
  }
  const std::array hidden{evaluator.hide(std::move(folders)), evaluator.hide(folders_of(problem))};
  if (options.boards) problem.tests.clear();
  preparation.purpose = Purpose::match;
  const PreparedProblem prepared = prepare(evaluator, problem, preparation);
  for (size_t index = 0; index < builds.size(); ++index) {
    if (!builds[index].program)
      evaluator.notify(fmt::format("{} does not compile, and forfeits its games:\n{}", result.players[index],
                                   builds[index].message));
  }
  if (!options.boards) result.boards = planned_boards(prepared);
  result.games = schedule(builds.size(), result.boards.size());
  if (!options.replays.empty() && *options.replays.rbegin() > result.games.size()) {
    throw UserError({"--replay"}, fmt::format("this match has only {} games", result.games.size()));
  }

  const Limits limits = solution_limits(prepared.limits);
  evaluator.for_each("playing", result.games.size(), [&](size_t index) {
    Game& game = result.games[index];
    const std::array<Invocation, 2> invocations{
        {{builds[game.players[0]].program, limits}, {builds[game.players[1]].program, limits}}};
    if (!invocations[0].program || !invocations[1].program) {
      if (invocations[0].program || invocations[1].program) game.winner = invocations[0].program ? 0 : 1;
      game.forfeit = Verdict::compile_error;
      game.message = "does not compile";
      return;
    }
    play(prepared.programs.referee.value(), invocations, result.boards[game.board], game);
    if (options.replays.contains(game.number)) return;
    // A match can have a million games, so free the pictures that no replay will show.
    for (Move& move : game.moves) std::string().swap(move.picture);
  });
  result.standings = rank(result.players, result.games);
  return result;
}

}  // namespace judge
