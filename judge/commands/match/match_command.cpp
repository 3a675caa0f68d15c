#include "judge/commands/match/match.h"

#include "judge/commands/cli/command.h"
#include "judge/commands/match/match_reports.h"
#include "judge/core/formats/load.h"

namespace judge::cli {
namespace {

Exit match(Context& context) {
  const ParsedArguments& arguments = context.arguments;
  const Problem problem = load_problem(arguments.text("PROBLEM").value());
  const PrepareOptions preparation = context.prepare_options();
  MatchOptions options{.boards = arguments.text("--boards")};
  for (const std::string& path : arguments.all("PLAYER"))
    options.players.push_back({path, arguments.text("--language")});
  for (const std::string& number : arguments.all("--replay")) {
    options.replays.insert(
        ParsedArguments{{{"--replay", {number}}}}.number("--replay", 1, kMaxGames).value());
  }
  Evaluator evaluator(context.evaluator_options());
  const MatchResult result = play_match(evaluator, problem, preparation, options);

  std::string text = arguments.has("--games") ? render_games(result) : "";
  for (const size_t number : options.replays)
    text += render_replay(result, result.games.at(number - 1), context.paint);
  text += render_standings(result, context.paint);
  if (options.replays.empty()) text += "\n--games lists the games, and --replay N shows one move by move.\n";
  context.print(context.json() ? match_json(result) : text);
  return Exit::success;
}

}  // namespace

Command match_command() {
  return {"match",
          {kProblem,
           {"PLAYER", "Two or more source files", "", Argument::Arity::at_least_once},
           {"--boards", "Play on the boards in this file instead of the problem's", "FILE"},
           {"--games", "List every game"},
           {"--replay", "Show this game move by move", "N", Argument::Arity::any},
           kLanguage,
           kTimeLimit,
           kMemoryLimit},
          match};
}

}  // namespace judge::cli
