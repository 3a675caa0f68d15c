#pragma once

#include <string>

#include "judge/core/input/description.h"
#include "judge/core/input/narrowing.h"

namespace judge::input {

// How formulas are written in a description: as plain text or as TeX math.
enum class Notation { plain, tex };

// Describes the input's format and constraints in English, as a Markdown list.
std::string describe(const Description& description, Notation notation = Notation::plain);

// Describes the ranges of a narrowing as Markdown, with the inequalities in TeX math. The subtask table uses
// this.
std::string describe(const Description& description, const Narrowing& narrowing);

}  // namespace judge::input
