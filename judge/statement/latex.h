#pragma once

#include <string>
#include <string_view>
#include "judge/statement/pictures.h"

namespace judge {

// Escapes every character that is special to TeX.
std::string latex_text(std::string_view text);

// The number of characters of verbatim text that fit on a line of the page.
constexpr size_t kVerbatimWidth = 84;

// Breaks each line that is longer than `width`, at a space if possible, and inserts `line_break` at each
// break.
std::string folded_lines(std::string_view text, std::string_view line_break, size_t width = kVerbatimWidth);

// Converts the Markdown of a statement's body to LaTeX. Math between dollar signs is TeX already, and is
// kept. If `pictures` is null, each picture is replaced by its alternative text.
std::string latex_from_markdown(std::string_view markdown, Pictures* pictures = nullptr);

}  // namespace judge
