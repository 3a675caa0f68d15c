#pragma once

#include <string>

#include "judge/input/description.h"

namespace judge::input {

// The format and constraints of the input in words, as a Markdown list.
std::string describe(const Description& description);

}  // namespace judge::input
