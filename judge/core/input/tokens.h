#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/core/support/error.h"

namespace judge::input {

// A piece of a description as the user wrote it, and where it starts.
struct Snippet {
  std::string text;
  Location where;
  // The number of columns before each later line of the text, which is the indentation of a YAML block.
  int indent = 0;

  // Returns the place of the character at this offset in the text.
  [[nodiscard]] Location place_of(size_t offset) const;
};

// One lexical token of a type or expression. `begin` and `end` are offsets into its snippet.
struct Token {
  enum class Kind { number, text, name, symbol, end };

  Kind kind = Kind::end;
  // The token's characters. For quoted text, they are the characters between the quotes, with escapes
  // resolved.
  std::string text;
  size_t begin = 0;
  size_t end = 0;
};

// The tokens of a snippet, and a parser's position among them. Errors are thrown as UserError.
class Tokens {
 public:
  explicit Tokens(Snippet snippet);

  [[nodiscard]] const Token& peek(size_t ahead = 0) const;
  const Token& next();
  // Returns whether the token `ahead` places after the current position is this name or symbol.
  [[nodiscard]] bool at(std::string_view text, size_t ahead = 0) const;
  // Consumes the next token if it is this name or symbol, and returns whether it was.
  bool accept(std::string_view text);
  void expect(std::string_view text);
  void expect_end() const;

  [[nodiscard]] Location where(const Token& token) const { return snippet_.place_of(token.begin); }
  // Returns the source text from the token `first` to the last token consumed.
  [[nodiscard]] std::string source_from(const Token& first) const;
  [[noreturn]] void fail(const Token& token, std::string_view cause) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  Token scan(size_t at) const;
  void check_brackets() const;

  Snippet snippet_;
  std::vector<Token> tokens_;
  size_t position_ = 0;
};

}  // namespace judge::input
