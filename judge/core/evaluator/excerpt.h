#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/judgement.h"

namespace judge {

constexpr size_t kLineWidth = 100;
constexpr size_t kWideLineWidth = 200;

Excerpt excerpt_of_start(std::string_view text, size_t max_lines, size_t width = kLineWidth);
Excerpt excerpt_of_end(std::string_view text, size_t max_lines);
// The line that holds the offset, marked and cut around it, and its neighbours.
Excerpt excerpt_around(std::string_view text, size_t offset);

}  // namespace judge
