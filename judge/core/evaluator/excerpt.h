#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/judgement.h"

namespace judge {

// The widths to which the lines of an excerpt are cut.
constexpr size_t kLineWidth = 100;
constexpr size_t kWideLineWidth = 200;

Excerpt excerpt_of_start(std::string_view text, size_t max_lines, size_t width = kLineWidth);
Excerpt excerpt_of_end(std::string_view text, size_t max_lines);
// Returns the line that contains `offset`, with two lines on each side. The line is marked, and if it is long
// it is cut so that the offset stays visible.
Excerpt excerpt_around(std::string_view text, size_t offset);

}  // namespace judge
