#pragma once

#include <string_view>

#include "judge/core/input/read.h"

namespace judge::input {

// A position in the text of an input. It knows about words and lines, and nothing about types. Words and
// lines are returned as views into the text, which is how fail_at() finds their line and column. Every method
// that finds unexpected text throws InvalidInput.
class Cursor {
 public:
  Cursor(std::string_view text, Spacing spacing) : text_(text), relaxed_(spacing == Spacing::relaxed) {}

  // Reads the next word of the current line. `name` is the name of the expected value, for the error message.
  std::string_view word(std::string_view name);
  // Reads the rest of the line up to its last `words_after` words, without the newline or the spaces that
  // separate it from other words.
  std::string_view rest_of_line(size_t words_after = 0);
  // Reads the newline that must come next.
  void end_line();
  // Checks that no text remains.
  void end_input() const;

  [[nodiscard]] bool at_end_of_line() const;
  [[nodiscard]] bool at_end_of_input() const;
  // Returns the rest of the line, without its last `words_after` words and the space before them.
  [[nodiscard]] std::string_view peek_line(size_t words_after = 0) const;
  // Returns an empty view at the current position, for passing to fail_at() later.
  [[nodiscard]] std::string_view here() const { return text_.substr(position_, 0); }

  // Throws InvalidInput with the line and column of `place`, which must be a view into the text.
  [[noreturn]] void fail_at(std::string_view place, const std::string& cause) const;
  // Throws InvalidInput for a value or a line that is missing or extra at the present position.
  [[noreturn]] void fail_misshapen(const std::string& cause) const;

 private:
  [[nodiscard]] InvalidInput error_at(std::string_view place, const std::string& cause) const;
  // Returns the offset of the next character that is a newline or is not white space.
  [[nodiscard]] size_t after_blanks() const;
  // Describes the text at the current position, for messages of the form "expected X, found Y".
  [[nodiscard]] std::string describe_next() const;

  std::string_view text_;
  bool relaxed_;
  size_t position_ = 0;
  // Whether a word has been read from the current line, so that the next word needs a space before it.
  bool mid_line_ = false;
};

}  // namespace judge::input
