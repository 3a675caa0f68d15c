#pragma once

#include "judge/core/ctd/program.h"

namespace judge::ctd {

struct Token {
  enum class Kind { keyword, name, integer, real, string, symbol, end };

  Kind kind = Kind::end;
  // For a string, this is its contents with the escapes resolved.
  std::string text;
  Location where;
};

// Splits a checktestdata program into tokens, of which the last has the kind `end`. Throws UserError.
std::vector<Token> scan(std::string_view text, const std::string& file);

}  // namespace judge::ctd
