#include "judge/commands/match/game.h"

#include <fmt/core.h>

#include <charconv>

#include "judge/core/evaluator/piped_process.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kMaxLineLength = 100'000;
constexpr Size kMaxRecordSize = mib(4);

// Removes a word and the space after it from the text, and returns the word.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(text.size(), word.size() + 1));
  return word;
}

// Splits a running program's output into lines. Each byte is searched only once, however the output arrives.
class LineReader {
 public:
  // Returns the next complete line, if there is one. Once the program has ended, its last line needs no
  // newline.
  std::optional<std::string> next(PipedProcess& process) {
    std::string& text = process.received;
    const size_t end = std::min(text.find('\n', searched_), text.size());
    searched_ = end;
    if (end == text.size() && (!process.ended || begin_ == end)) return std::nullopt;
    std::string line = text.substr(begin_, std::min(end - begin_, kMaxLineLength));
    if (line.ends_with('\r')) line.pop_back();
    begin_ = searched_ = std::min(end + 1, text.size());
    if (begin_ == text.size()) {
      text.clear();
      begin_ = searched_ = 0;
    }
    return line;
  }

 private:
  // The offset in the received text at which the next line starts.
  size_t begin_ = 0;
  // The offset up to which the received text is known to have no further newline.
  size_t searched_ = 0;
};

bool exceeded_a_limit(const PipedProcess& process) {
  return process.ended && process.ended->verdict != Verdict::accepted &&
         process.ended->verdict != Verdict::runtime_error;
}

// Each program spends time waiting for the others, so the launcher's wall limit is only a backstop.
// GameRunner enforces the real limit, and counts only the time spent waiting for that program.
Invocation without_wall_limit(Invocation invocation) {
  invocation.limits.wall = std::chrono::hours(24);
  return invocation;
}

// Runs the referee and the two players of one game, and carries out the referee's commands.
class GameRunner {
 public:
  GameRunner(const ProblemProgram& referee, const std::array<Invocation, 2>& invocations,
             const std::string& board, Game& game)
      : referee_program_(referee),
        game_(game),
        referee_(without_wall_limit(referee_program_.invocation({"input"}, {{"input", board}}))),
        players_{{PipedProcess(without_wall_limit(invocations[0])),
                  PipedProcess(without_wall_limit(invocations[1]))}},
        clocks_{invocations[0].limits.wall, invocations[1].limits.wall},
        referee_clock_(referee_program_.invocation().limits.wall) {}

  void run() {
    while (execute_command(next_command())) {
    }
    for (PipedProcess* process : {&referee_, &players_[0], &players_[1]}) process->stop();
    while (!referee_.ended || !players_[0].ended || !players_[1].ended) pump(std::chrono::seconds(1));
    // A player that exceeded a limit forfeits, even if the game ended before the judge noticed.
    for (size_t side = 0; side < 2 && !game_.forfeit; ++side) {
      const Execution& end = *players_.at(side).ended;
      if (exceeded_a_limit(players_.at(side))) forfeit(side, end.verdict, end.message);
    }
  }

 private:
  void pump(Duration timeout) { PipedProcess::pump({&referee_, &players_[0], &players_[1]}, timeout); }

  // Waits for the program's next line, and subtracts the wait from `clock`. Returns nothing if the program
  // has ended or exceeded a limit, or if the clock has run out.
  std::optional<std::string> await_line(PipedProcess& process, Duration& clock) {
    while (true) {
      if (exceeded_a_limit(process)) return std::nullopt;
      if (std::optional<std::string> line = line_readers_[&process].next(process)) return line;
      if (process.ended || clock <= Duration()) return std::nullopt;
      const Clock::time_point start = Clock::now();
      pump(clock);
      clock -= std::chrono::duration_cast<Duration>(Clock::now() - start);
    }
  }

  std::string next_command() {
    if (std::optional<std::string> line = await_line(referee_, referee_clock_)) return std::move(*line);
    if (referee_.ended && referee_.ended->verdict != Verdict::accepted)
      referee_program_.fail(*referee_.ended, fmt::format("game {}", game_.number));
    fail_referee(referee_.ended ? "ended without a result" : "fell silent: does it flush its output?");
  }

  [[noreturn]] void fail_referee(std::string_view what) const {
    throw JudgeError(fmt::format("in game {}, {} {}", game_.number, referee_program_.title(), what));
  }

  void forfeit(size_t side, Verdict verdict, std::string_view reason) {
    game_.winner = 1 - side;
    game_.margin = 0;
    game_.forfeit = verdict;
    game_.message = truncated(reason, kMaxMessageLength);
  }

  // Forwards the player's next line to the referee. Returns false if the player forfeits instead.
  bool forward_move(size_t side) {
    PipedProcess& player = players_.at(side);
    if (const std::optional<std::string> line = await_line(player, clocks_.at(side))) {
      referee_.send(*line + "\n");
      return true;
    }
    if (!player.ended) {
      forfeit(side, Verdict::time_limit,
              "made no move within the wall-clock limit: does it flush its output?");
    } else if (player.ended->verdict == Verdict::accepted) {
      forfeit(side, Verdict::wrong_answer, "quit before the end of the game");
    } else {
      forfeit(side, player.ended->verdict, player.ended->message);
    }
    return false;
  }

  void take_result(std::string_view text) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), game_.margin);
    constexpr int64_t kMaxMargin = 1'000'000'000'000;
    if (error != std::errc() || end != text.end() || game_.margin < -kMaxMargin ||
        game_.margin > kMaxMargin) {
      fail_referee("gave the result " + quote(text) + ", which is not a whole number up to 10^12");
    }
    if (game_.margin != 0) game_.winner = game_.margin > 0 ? 0 : 1;
  }

  // Carries out one command from the referee. Returns false if the game is over.
  bool execute_command(const std::string& line) {
    std::string_view rest = line;
    const std::string_view command = take_word(rest);
    if (command == "result") {
      take_result(trim(rest));
      return false;
    }
    if (command == "draw" || command == "move") {
      recorded_.bytes += line.size();
      if (recorded_ > kMaxRecordSize) fail_referee("recorded more than " + to_text(kMaxRecordSize));
    }
    if (command == "draw") {
      std::string& picture = game_.moves.empty() ? game_.picture : game_.moves.back().picture;
      picture.append(rest).push_back('\n');
      return true;
    }
    const std::string_view player_number = take_word(rest);
    const size_t side = player_number == "1" ? 0 : 1;
    if ((player_number != "1" && player_number != "2") ||
        !has_item({"send", "read", "move", "illegal"}, command)) {
      fail_referee("wrote " + quote(line) + ", which is not a command");
    }
    if (command == "send") players_.at(side).send(std::string(rest) + "\n");
    if (command == "move") game_.moves.push_back({side, std::string(rest)});
    if (command == "illegal") forfeit(side, Verdict::wrong_answer, rest);
    return command == "read" ? forward_move(side) : command != "illegal";
  }

  static constexpr size_t kMaxMessageLength = 500;

  const ProblemProgram& referee_program_;
  Game& game_;
  PipedProcess referee_;
  std::array<PipedProcess, 2> players_;
  // The wall-clock time that each player has left.
  std::array<Duration, 2> clocks_;
  Duration referee_clock_;
  std::map<const PipedProcess*, LineReader> line_readers_;
  // The total size of the referee's "draw" and "move" commands so far.
  Size recorded_;
};

}  // namespace

void play(const ProblemProgram& referee, const std::array<Invocation, 2>& players, const std::string& board,
          Game& game) {
  // Losing a launcher is not a player's fault, so the game is then played again from the start.
  constexpr int kAttempts = 3;
  for (int attempt = 1;; ++attempt) {
    try {
      Game played = game;
      GameRunner(referee, players, board, played).run();
      game = std::move(played);
      return;
    } catch (const LauncherLost&) {
      if (attempt == kAttempts) throw;
    }
  }
}

}  // namespace judge
