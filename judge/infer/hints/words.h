#pragma once

#include <span>
#include <string>
#include <vector>

namespace judge::infer {

// A word, number or symbol of a statement.
struct Word {
  enum class Kind { name, number, symbol, quoted };

  Kind kind = Kind::symbol;
  // For a quotation, this is what stands between the quotes.
  std::string text;
  // What follows a name's underscore or stands in its square brackets, without braces or spaces.
  std::string subscript;
  bool is_math = false;
  bool follows_space = false;
  bool starts_line = false;

  // Returns whether this is one of the alternatives, which are in lower case and separated by spaces.
  [[nodiscard]] bool is(std::string_view alternatives) const;
  // Returns whether it looks like the name of a value rather than an ordinary word.
  [[nodiscard]] bool is_variable() const;
};

using WordSpan = std::span<const Word>;

// Splits the result of to_plain_text().
std::vector<Word> split_words(std::string_view text);

// Returns whether any of the words is one of the alternatives; see Word::is().
bool has_word(WordSpan words, std::string_view alternatives);

}  // namespace judge::infer
