#pragma once

#include "judge/core/toolchain/language.h"

namespace judge {

// A token of a source, with its offset in bytes from the start of the source.
struct SourceToken {
  std::string_view text;
  size_t offset = 0;
  // Whether the token is a template's < or >, or the && of a reference, rather than an operator.
  bool is_bracket = false;
};

// Returns whether the text starts with a numeric literal. The text must not be empty.
bool starts_number(std::string_view text);

// Returns the names, numbers and operators of a C, C++ or Python source, as views into the source. It leaves
// out comments, the contents of literals (except the code in an f-string), and directives other than #define.
std::vector<SourceToken> source_tokens(std::string_view source, Syntax syntax);

// Returns the tokens of a source in any language. Unlike source_tokens(), it keeps all directives and makes
// each character of an operator a separate token.
std::vector<SourceToken> plain_tokens(std::string_view source, const Language& language);

}  // namespace judge
