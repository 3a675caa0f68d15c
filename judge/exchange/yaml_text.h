#pragma once

#include <yaml-cpp/emitter.h>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

// Writes a string as a YAML block scalar if that preserves it exactly, and otherwise in double quotes.
inline void emit_text(std::string text, YAML::Emitter& out) {
  const bool fits_in_block = text.ends_with('\n') && !is_space(text.front()) && !text.ends_with("\n\n") &&
                             !contains(text, " \n") && !contains(text, "\t") && printable(text) == text;
  if (fits_in_block) text.pop_back();
  out << (fits_in_block ? YAML::Literal : YAML::DoubleQuoted) << text;
}

}  // namespace judge
