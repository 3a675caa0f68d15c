#pragma once

#include <stdexcept>
#include <string_view>

#include "judge/core/input/narrowing.h"

namespace judge::input {

// An input that does not fit its description. The line and column are the input's.
class InvalidInput : public std::runtime_error {
 public:
  InvalidInput(int at_line, int at_column, const std::string& cause)
      : std::runtime_error(cause), line(at_line), column(at_column) {}

  int line;
  int column;
};

enum class Spacing {
  strict,   // exactly what write() gives
  relaxed,  // also extra spaces and tabs, and too few or too many line ends at the end
};

// Validates an input and returns its value. With a narrowing, the input has to lie within that too.
Value read(const Description& description, std::string_view text, Spacing spacing = Spacing::strict,
           const Narrowing& narrowing = {});

// Reads one input, with relaxed spacing, from the start of a longer text, and takes it off the text.
Value read_first(const Description& description, std::string_view& text);

}  // namespace judge::input
