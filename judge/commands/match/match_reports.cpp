
#include "judge/commands/match/match_reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/json.h"

namespace judge {
namespace {

// Returns the file name of the player on a side, or the whole path if another player has the same file name.
std::string short_name(const MatchResult& result, const Game& game, size_t side) {
  const fs::path path = result.players.at(game.players.at(side));
  const auto has_same_name = [&](const std::string& other) {
    return fs::path(other).filename() == path.filename();
  };
  return printable_line(std::ranges::count_if(result.players, has_same_name) == 1 ? path.filename().native()
                                                                                  : path.native());
}

std::string outcome_of(const MatchResult& result, const Game& game) {
  if (!game.winner) return game.forfeit ? "both forfeit" : "a draw";
  if (!game.forfeit)
    return fmt::format("{} wins by {}", short_name(result, game, *game.winner), std::abs(game.margin));
  return fmt::format("{} forfeits ({}): {}", short_name(result, game, 1 - *game.winner),
                     code_of(*game.forfeit), printable_line(game.message));
}

}  // namespace

std::string render_standings(const MatchResult& result, const Paint& paint) {
  std::string text =
      fmt::format("{} on {}, {}\n\n", pluralize(result.players.size(), "player"),
                  pluralize(result.boards.size(), "board"), pluralize(result.games.size(), "game"));
  text += paint.faint(fmt::format("  {:>3} {:>6} {:>6} {:>6} {:>8} {:>8}  player", "", "wins", "draws",
                                  "losses", "forfeits", "margin")) +
          "\n";
  for (size_t place = 1; const PlayerStanding& row : result.standings) {
    text += fmt::format("  {:>2}. {:>6} {:>6} {:>6} {:>8} {:>+8}  {}\n", place++, row.wins, row.draws,
                        row.losses, row.forfeits, row.margin, printable_line(row.player));
  }
  std::set<size_t> reported;
  for (const Game& game : result.games) {
    if (!game.forfeit || !game.winner) continue;
    const size_t loser = game.players.at(1 - *game.winner);
    if (!reported.insert(loser).second) continue;
    text += fmt::format("{}Game {}: {}\n", reported.size() == 1 ? "\n" : "", game.number,
                        outcome_of(result, game));
  }
  return text;
}

std::string render_games(const MatchResult& result) {
  constexpr size_t kMaxBoardWidth = 50;
  std::string text;
  for (const Game& game : result.games) {
    const std::string board = replace_all(trim(result.boards.at(game.board)), "\n", " / ");
    text += fmt::format("{:>5}  {} against {} on {}: {}\n", game.number, short_name(result, game, 0),
                        short_name(result, game, 1), printable_line(truncated(board, kMaxBoardWidth)),
                        outcome_of(result, game));
  }
  return text + "\n";
}

std::string render_replay(const MatchResult& result, const Game& game, const Paint& paint) {
  std::string text = paint.bold(fmt::format("Game {}: {} against {}", game.number,
                                            short_name(result, game, 0), short_name(result, game, 1))) +
                     "\n";
  text += indented(game.picture.empty() ? result.boards.at(game.board) : game.picture, 4);
  for (size_t number = 1; const Move& move : game.moves) {
    text += fmt::format("\n{}. {} plays {}\n{}", number++, short_name(result, game, move.side),
                        paint.bold(printable_line(move.text)), indented(move.picture, 4));
  }
  return text + "\nResult: " + outcome_of(result, game) + "\n\n";
}

std::string match_json(const MatchResult& result) {
  const auto standing_json = [](const PlayerStanding& row) {
    return Json{{"player", row.player}, {"wins", row.wins},         {"draws", row.draws},
                {"losses", row.losses}, {"forfeits", row.forfeits}, {"margin", row.margin}};
  };
  const auto game_json = [&](const Game& game) {
    const auto name = [&](size_t side) { return result.players.at(game.players.at(side)); };
    const Json winner = game.winner ? Json(name(*game.winner)) : Json();
    return Json{{"number", game.number},
                {"first", name(0)},
                {"second", name(1)},
                {"input", result.boards.at(game.board)},
                {"margin", game.margin},
                {"winner", winner},
                {"forfeit", game.forfeit ? Json(code_of(*game.forfeit)) : Json()},
                {"message", game.message},
                {"moves", array_of(game.moves, [](const Move& move) { return move.text; })}};
  };
  return document({{"standings", array_of(result.standings, standing_json)},
                   {"games", array_of(result.games, game_json)}});
}

}  // namespace judge
