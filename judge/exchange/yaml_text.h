#pragma once

#include <yaml-cpp/emitter.h>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

// As a block, where that keeps the text exactly.
inline void emit_text(std::string text, YAML::Emitter& out) {
  const bool fits = text.ends_with('\n') && !is_space(text.front()) && !text.ends_with("\n\n") &&
                    !contains(text, " \n") && !contains(text, "\t") && printable(text) == text;
  if (fits) text.pop_back();
  out << (fits ? YAML::Literal : YAML::DoubleQuoted) << text;
}

}  // namespace judge
