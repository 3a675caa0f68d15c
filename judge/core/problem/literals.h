#pragma once

// Reads and writes values as TopCoder and LeetCode write them: -3, 1.0E-9, true, 'a', "a b", {1, 2 } and
// [[1],[2,3]]. Such literals are the input of a problem that has a `function` but no description of its
// input.

#include <functional>

#include "judge/core/toolchain/signature.h"

namespace judge {

// A parsed value: the text of each element of an array, or a single string for a scalar.
using Literal = std::vector<std::string>;

// Reads literals from a text, one after another. Its functions throw input::InvalidInput. Their `what`
// parameter is the name of the value in error messages.
class LiteralReader {
 public:
  // Strings use JSON's escapes if `json_escapes` is set. Otherwise a backslash makes the next character
  // literal.
  explicit LiteralReader(std::string_view text, bool json_escapes = false)
      : text_(text), json_escapes_(json_escapes) {}

  // Reads a scalar or a one-dimensional array.
  Literal read(MethodType type, std::string_view what);
  // Works like read(), for a result as TopCoder's statements print it. They do not escape results, so a
  // string may contain bare quotes.
  Literal read_unescaped(MethodType type, std::string_view what);
  // Reads a value of any type, and appends it to `wire` in the format that a solution's driver reads.
  void encode(MethodType type, std::string_view what, std::string& wire);
  // Skips whitespace, and then skips `word` if it comes next. Returns whether it did.
  bool accept(std::string_view word);
  [[nodiscard]] std::string_view rest() const { return text_.substr(position_); }
  // Throws "expected EXPECTED, found ..." for the current position.
  [[noreturn]] void fail(const std::string& expected);

 private:
  void skip_spaces();
  // Calls `read_item` for each item of an array in brackets or braces, and returns the number of items.
  size_t for_each_item(std::string_view what, const std::function<void()>& read_item);
  std::string item(MethodType type, std::string_view what);
  std::string number(MethodType::Base base, std::string_view what);
  std::string quoted(char quote_mark, bool in_array, std::string_view what);

  std::string_view text_;
  bool json_escapes_;
  size_t position_ = 0;
  // Whether read_unescaped() is in progress.
  bool unescaped_ = false;
};

// Returns the value as TopCoder writes it. An array of strings has a line for each string, and any other
// value takes one line.
std::string write_literal(MethodType type, const Literal& value);

// Reads the method's arguments in order, and returns them in the wire format that a solution's driver reads.
// Throws input::InvalidInput.
std::string encode_literals(const Signature& signature, std::string_view text);

// Converts a literal of the method's return type to the text that the judge makes of a returned value.
// Returns nullopt if `text` is not such a literal.
std::optional<std::string> literal_to_output(const Signature& signature, std::string_view text);

}  // namespace judge
