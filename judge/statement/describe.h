#pragma once

#include <string>

#include "judge/core/input/description.h"
#include "judge/core/input/narrowing.h"

namespace judge::input {

enum class Notation { plain, tex };

// The format and constraints of the input in words, as a Markdown list.
std::string describe(const Description& description, Notation notation = Notation::plain);

// Its ranges as inequalities in TeX, in Markdown.
std::string describe(const Description& description, const Narrowing& narrowing);

}  // namespace judge::input
