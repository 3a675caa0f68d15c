#pragma once

#include <string>
#include <string_view>

namespace judge::infer {

// In plain text, these two characters stand around what the statement sets as mathematics.
constexpr char kMathStart = '\1';
constexpr char kMathEnd = '\2';

// Turns a statement in LaTeX, Markdown, HTML or text pasted from a browser into ASCII with one spelling for
// each symbol: <=, >=, !=, *, ^, _, "..." and double quotes. A heading or a list item starts a line.
std::string to_plain_text(std::string_view statement);

}  // namespace judge::infer
