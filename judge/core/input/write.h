#pragma once

#include <string>

#include "judge/core/input/description.h"

namespace judge::input {

// Returns the text of a block's Value, with one space between values and a newline after every line.
std::string write(const Block& block, const Value& value);

// Returns the text of a single field's Value as lines, without their newlines.
std::vector<std::string> lines_of(const Type& type, const Value& value);

}  // namespace judge::input
