#pragma once

#include <stdexcept>
#include <string_view>

#include "judge/core/input/narrowing.h"

namespace judge::input {

// The error for an input that does not match its description. `line` and `column` are a position in the
// input, counted from 1.
class InvalidInput : public std::runtime_error {
 public:
  InvalidInput(int at_line, int at_column, const std::string& cause)
      : std::runtime_error(cause), line(at_line), column(at_column) {}

  int line;
  int column;
  // Whether a value or a line is missing or extra, as opposed to a value breaking a constraint.
  bool is_misshapen = false;
};

// How strictly the reader treats white space.
enum class Spacing {
  // The spacing must be exactly what write() produces.
  strict,
  // Extra spaces and tabs are allowed, and so are missing or extra newlines at the end of the input.
  relaxed,
};

// Validates an input and returns its Value. The input must also lie within the narrowing. Throws
// InvalidInput.
Value read(const Description& description, std::string_view text, Spacing spacing = Spacing::strict,
           const Narrowing& narrowing = {});

// Reads one input, with relaxed spacing, from the start of a longer text, and removes it from `text`.
Value read_first(const Description& description, std::string_view& text);

}  // namespace judge::input
