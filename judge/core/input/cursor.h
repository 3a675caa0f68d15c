#pragma once

#include <string_view>

#include "judge/core/input/read.h"

namespace judge::input {

// A position in the text of an input. Knows about tokens and lines, and nothing about types.
// Words and lines are returned as views into the text, which is how fail_at() finds their place.
class Cursor {
 public:
  Cursor(std::string_view text, Spacing spacing) : text_(text), relaxed_(spacing == Spacing::relaxed) {}

  // The next token of the current line. `name` is what the description calls it.
  std::string_view word(std::string_view name);
  // The rest of the line, without its newline.
  std::string_view rest_of_line();
  void end_line();
  void end_input() const;

  [[nodiscard]] bool at_end_of_line() const;
  [[nodiscard]] bool at_end_of_input() const;
  [[nodiscard]] std::string_view peek_line() const;
  // An empty view at the position.
  [[nodiscard]] std::string_view here() const { return text_.substr(position_, 0); }

  [[noreturn]] void fail_at(std::string_view place, const std::string& cause) const;

 private:
  [[nodiscard]] size_t after_blanks() const;
  [[nodiscard]] std::string describe_next() const;

  std::string_view text_;
  bool relaxed_;
  size_t position_ = 0;
  bool mid_line_ = false;
};

}  // namespace judge::input
