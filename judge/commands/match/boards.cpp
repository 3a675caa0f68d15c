#include "judge/commands/match/match.h"

#include <algorithm>
#include <tuple>

#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Removes one board from the start of `text`, and returns it in the problem's input format. The board may be
// written in that format or in the short `board` format. If it fits neither, the error that got further into
// the text is thrown, since it is the more useful one.
std::string take_board(const Problem& problem, std::string_view& text) {
  std::optional<input::InvalidInput> failure;
  for (const input::Description* format : {problem.input.get(), problem.match->board.get()}) {
    try {
      if (format != nullptr) return write(format->items, read_first(*format, text));
    } catch (const input::InvalidInput& invalid) {
      // If both formats fail at the same place, the later error wins unless the board starts with a digit.
      const auto place = std::pair(invalid.line, invalid.column);
      const bool wins_tie = !is_digit(trim(text).front());
      if (!failure || place > std::pair(failure->line, failure->column) ||
          (wins_tie && place == std::pair(failure->line, failure->column)))
        failure = invalid;
    }
  }
  if (failure) throw input::InvalidInput(*failure);
  // The problem describes neither format, so the board ends at an empty line.
  const std::string_view board = text.substr(0, text.find("\n\n"));
  text.remove_prefix(board.size());
  return with_final_newline(std::string(board));
}

}  // namespace

std::vector<std::string> planned_boards(const PreparedProblem& problem) {
  std::vector<std::string> boards;
  std::set<std::string> seen;
  for (const TestCase& test : problem.tests) {
    if (seen.insert(test.input.digest().hash).second) boards.push_back(test.input.text());
  }
  return boards;
}

std::vector<std::string> read_boards(const fs::path& file, const Problem& problem) {
  const std::string contents = with_final_newline(decode_text(read_file(file, kMaxBoardsFileSize)));
  std::vector<std::string> boards;
  for (std::string_view rest = contents; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n') + 1);
    if (trim(line).empty()) {
      rest.remove_prefix(line.size());
      continue;
    }
    if (boards.size() == kMaxTests)
      throw UserError({file}, "there are more than " + pluralize(kMaxTests, "board"));
    try {
      boards.push_back(take_board(problem, rest));
    } catch (const input::InvalidInput& invalid) {
      const auto lines_before = static_cast<int>(std::count(contents.data(), rest.data(), '\n'));
      throw UserError({file, lines_before + invalid.line, invalid.column}, invalid.what());
    }
  }
  if (boards.empty()) throw UserError({file}, "there is no board in this file");
  return boards;
}

}  // namespace judge
