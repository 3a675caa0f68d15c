#pragma once

// Values as TopCoder and LeetCode write them: -3, 1.0E-9, true, 'a', "a b", {1, 2 } and [[1],[2,3]]. They are
// the input of a problem that has a function and no description.

#include <functional>

#include "judge/core/toolchain/signature.h"

namespace judge {

// The elements of an array as text, or the one that any other value is.
using Literal = std::vector<std::string>;

// Reads literals one after the other. Throws input::InvalidInput.
class LiteralReader {
 public:
  // A backslash makes the next character literal, unless the escapes are JSON's.
  explicit LiteralReader(std::string_view text, bool json_escapes = false)
      : text_(text), json_escapes_(json_escapes) {}

  // For at most one level. `what` names the value in an error.
  Literal read(MethodType type, std::string_view what);
  // The same for a result, which is shown without escapes: a quote inside a string may be bare.
  Literal read_shown(MethodType type, std::string_view what);
  // Appends a value of any type for a driver to read.
  void encode(MethodType type, std::string_view what, std::string& wire);
  // Whether the word comes next; if so, it is passed.
  bool accept(std::string_view word);
  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
  [[noreturn]] void fail(const std::string& expected);

 private:
  void skip_spaces();
  // Calls `read_item` for each item between brackets, and returns their number.
  size_t each_item(std::string_view what, const std::function<void()>& read_item);
  std::string item(MethodType type, std::string_view what);
  std::string number(MethodType::Base base, std::string_view what);
  std::string quoted(char mark, bool in_array, std::string_view what);

  std::string_view text_;
  bool json_escapes_;
  size_t at_ = 0;
  bool shown_ = false;
};

// On one line, unless it is an array of strings.
std::string write_literal(MethodType type, const Literal& value);

// What a driver reads, from the arguments in order. Throws input::InvalidInput.
std::string encode_literals(const Signature& signature, std::string_view text);

// A literal as a method's result is shown; empty if the text is not one.
std::optional<std::string> as_printed(const Signature& signature, std::string_view text);

}  // namespace judge
