#pragma once

#include "judge/core/toolchain/language.h"

namespace judge {

struct SourceToken {
  std::string_view text;
  size_t offset = 0;
  bool is_bracket = false;  // a < or > of a template, or the && of a reference
};

// Whether a literal number starts here.
bool starts_number(std::string_view text);

// The names, numbers and operators of a C, C++ or Python source, as views into it. Comments, the insides of
// literals (but for the code in an f-string), and directives other than #define are left out.
std::vector<SourceToken> source_tokens(std::string_view source, Syntax syntax);

// The same for any language, but with all directives, and with each character of an operator by itself.
std::vector<SourceToken> plain_tokens(std::string_view source, const Language& language);

}  // namespace judge
