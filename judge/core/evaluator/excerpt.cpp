#include "judge/core/evaluator/excerpt.h"

#include <algorithm>

#include "judge/core/support/unicode.h"

namespace judge {
namespace {

size_t count_lines(std::string_view text) {
  return static_cast<size_t>(std::ranges::count(text, '\n')) + (text.empty() || text.ends_with('\n') ? 0 : 1);
}

// Returns up to `count` lines from `first_line` on, each cut to `width`. If `focus` is set, the line that
// contains that byte offset is marked.
Excerpt take_lines(std::string_view text, size_t first_line, size_t count, std::optional<size_t> focus,
                   size_t width) {
  Excerpt excerpt{.first_line = first_line, .total_lines = count_lines(text)};
  size_t begin = 0;
  for (size_t number = 1; begin < text.size() && number < first_line + count; ++number) {
    const size_t end = std::min(text.find('\n', begin), text.size());
    if (number >= first_line) {
      const bool marked = focus && begin <= *focus && *focus <= end;
      // If the focus is far to the right, an ellipsis replaces the start of the line.
      const size_t from = marked && *focus - begin > width * 2 / 3 ? *focus - width / 3 : begin;
      const std::string ellipsis = from > begin ? "..." : "";
      if (marked) {
        excerpt.marked_line = number;
        excerpt.marked_byte = ellipsis.size() + *focus - from;
      }
      excerpt.lines.push_back(ellipsis + truncated(text.substr(from, end - from), width));
    }
    begin = end + 1;
  }
  return excerpt;
}

}  // namespace

Excerpt excerpt_of_start(std::string_view text, size_t max_lines, size_t width) {
  return take_lines(text, 1, max_lines, std::nullopt, width);
}

Excerpt excerpt_of_end(std::string_view text, size_t max_lines) {
  const size_t total = count_lines(text);
  return take_lines(text, total - std::min(total, max_lines) + 1, max_lines, std::nullopt, kWideLineWidth);
}

Excerpt excerpt_around(std::string_view text, size_t offset) {
  constexpr size_t kNeighbours = 2;
  const auto before = static_cast<size_t>(std::count(text.begin(), text.begin() + offset, '\n'));
  return take_lines(text, before - std::min(before, kNeighbours) + 1, 2 * kNeighbours + 1, offset,
                    kLineWidth);
}

}  // namespace judge
