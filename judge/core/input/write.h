#pragma once

#include <string>

#include "judge/core/input/description.h"

namespace judge::input {

// The text of a block's value: one space between values, and a newline after every line.
std::string write(const Block& block, const Value& value);

// The lines of one value, without newlines.
std::vector<std::string> lines_of(const Type& type, const Value& value);

}  // namespace judge::input
