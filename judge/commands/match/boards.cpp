#include "judge/commands/match/match.h"

#include <algorithm>
#include <tuple>

#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Takes one board off the text. Of two failures, the one that got further says more.
std::string take_board(const Problem& problem, std::string_view& text) {
  std::optional<input::InvalidInput> failure;
  for (const input::Description* form : {problem.input.get(), problem.match->board.get()}) {
    try {
      if (form != nullptr) return write(form->items, read_first(*form, text));
    } catch (const input::InvalidInput& invalid) {
      const bool is_number = is_digit(trim(text).front());
      if (!failure || std::tuple(invalid.line, invalid.column, !is_number) >
                          std::tuple(failure->line, failure->column, false))
        failure = invalid;
    }
  }
  if (failure) throw input::InvalidInput(*failure);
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
