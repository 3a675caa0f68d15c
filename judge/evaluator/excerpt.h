#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

// A few lines of a text, each cut to a readable width. They are raw bytes, not yet printable.
struct Excerpt {
  std::vector<std::string> lines;
  size_t first_line = 1;
  size_t total_lines = 0;
  std::optional<size_t> marked_line;
  std::optional<size_t> marked_byte;  // in that line as it is here, counting from 0
};

constexpr size_t kLine = 100;
constexpr size_t kWideLine = 200;

Excerpt excerpt_of_start(std::string_view text, size_t most_lines, size_t width = kLine);
Excerpt excerpt_of_end(std::string_view text, size_t most_lines);
// The line that holds the offset, marked and cut around it, and its neighbours.
Excerpt excerpt_around(std::string_view text, size_t offset);

}  // namespace judge
