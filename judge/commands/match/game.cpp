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

// Takes a program's output line by line, in time linear in its length.
class Lines {
 public:
  // The last line of a program that has ended needs no newline.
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
  size_t begin_ = 0;
  size_t searched_ = 0;
};

bool passed_a_limit(const PipedProcess& process) {
  return process.ended && process.ended->verdict != Verdict::accepted &&
         process.ended->verdict != Verdict::runtime_error;
}

// A program waits for the others, so its launcher's wall limit is only a backstop. The table keeps the real
// clock.
Invocation without_wall_limit(Invocation invocation) {
  invocation.limits.wall = std::chrono::hours(24);
  return invocation;
}

class Table {
 public:
  Table(const ProblemProgram& referee, const std::array<Invocation, 2>& calls, const std::string& board,
        Game& game)
      : program_(referee),
        game_(game),
        referee_(without_wall_limit(program_.invocation({"input"}, {{"input", board}}))),
        players_{{PipedProcess(without_wall_limit(calls[0])), PipedProcess(without_wall_limit(calls[1]))}},
        clocks_{calls[0].limits.wall, calls[1].limits.wall},
        referee_clock_(program_.invocation().limits.wall) {}

  void run() {
    while (obey(next_command())) {
    }
    for (PipedProcess* process : {&referee_, &players_[0], &players_[1]}) process->stop();
    while (!referee_.ended || !players_[0].ended || !players_[1].ended) pump(std::chrono::seconds(1));
    // A limit that was passed without the player being stopped in time still counts.
    for (size_t side = 0; side < 2 && !game_.forfeit; ++side) {
      const Execution& end = *players_.at(side).ended;
      if (passed_a_limit(players_.at(side))) forfeit(side, end.verdict, end.message);
    }
  }

 private:
  void pump(Duration timeout) { PipedProcess::pump({&referee_, &players_[0], &players_[1]}, timeout); }

  // Empty if the program has ended or its clock has run out.
  std::optional<std::string> await_line(PipedProcess& process, Duration& clock) {
    while (true) {
      if (passed_a_limit(process)) return std::nullopt;
      if (std::optional<std::string> line = lines_[&process].next(process)) return line;
      if (process.ended || clock <= Duration()) return std::nullopt;
      const Clock::time_point start = Clock::now();
      pump(clock);
      clock -= std::chrono::duration_cast<Duration>(Clock::now() - start);
    }
  }

  std::string next_command() {
    if (std::optional<std::string> line = await_line(referee_, referee_clock_)) return std::move(*line);
    if (referee_.ended && referee_.ended->verdict != Verdict::accepted)
      program_.fail(*referee_.ended, fmt::format("game {}", game_.number));
    fault(referee_.ended ? "ended without a result" : "fell silent: does it flush its output?");
  }

  [[noreturn]] void fault(std::string_view what) const {
    throw JudgeError(fmt::format("in game {}, {} {}", game_.number, program_.title(), what));
  }

  void forfeit(size_t side, Verdict verdict, std::string_view reason) {
    game_.winner = 1 - side;
    game_.margin = 0;
    game_.forfeit = verdict;
    game_.message = truncated(reason, kWidestMessage);
  }

  // False if the player has forfeited.
  bool pass_on_move(size_t side) {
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
      fault("gave the result " + quote(text) + ", which is not a whole number up to 10^12");
    }
    if (game_.margin != 0) game_.winner = game_.margin > 0 ? 0 : 1;
  }

  // False once the game is over.
  bool obey(const std::string& line) {
    std::string_view rest = line;
    const std::string_view command = take_word(rest);
    if (command == "result") {
      take_result(trim(rest));
      return false;
    }
    if ((command == "draw" || command == "move") && (recorded_.bytes += line.size()) > kMaxRecordSize.bytes) {
      fault("recorded more than " + to_text(kMaxRecordSize));
    }
    if (command == "draw") {
      (game_.moves.empty() ? game_.picture : game_.moves.back().picture).append(rest).push_back('\n');
      return true;
    }
    const std::string_view who = take_word(rest);
    const size_t side = who == "1" ? 0 : 1;
    if ((who != "1" && who != "2") || !contains(" send read move illegal ", fmt::format(" {} ", command))) {
      fault("wrote " + quote(line) + ", which is not a command");
    }
    if (command == "send") players_.at(side).send(std::string(rest) + "\n");
    if (command == "move") game_.moves.push_back({side, std::string(rest)});
    if (command == "illegal") forfeit(side, Verdict::wrong_answer, rest);
    return command == "read" ? pass_on_move(side) : command != "illegal";
  }

  static constexpr size_t kWidestMessage = 500;

  const ProblemProgram& program_;
  Game& game_;
  PipedProcess referee_;
  std::array<PipedProcess, 2> players_;
  std::array<Duration, 2> clocks_;
  Duration referee_clock_;
  std::map<const PipedProcess*, Lines> lines_;
  Size recorded_;
};

}  // namespace

void play(const ProblemProgram& referee, const std::array<Invocation, 2>& players, const std::string& board,
          Game& game) {
  constexpr int kAttempts = 3;
  for (int attempt = 1;; ++attempt) {
    try {
      Game played = game;
      Table(referee, players, board, played).run();
      game = std::move(played);
      return;
    } catch (const LauncherLost&) {
      if (attempt == kAttempts) throw;
    }
  }
}

}  // namespace judge
