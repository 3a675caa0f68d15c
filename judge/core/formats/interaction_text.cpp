#include "judge/core/formats/interaction_text.h"

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

void check_interaction(std::string_view text, Location start, bool lines_match_file) {
  for (const std::string_view line : split_lines(text)) {
    if (!trim(line).empty() && !line.starts_with('<') && !line.starts_with('>') && trim(line) != "---") {
      throw UserError(
          start,
          "each line of an interaction starts with '<' if the solution reads it or '>' if the solution "
          "writes it, or is '---' between two passes; found " +
              quote(line));
    }
    if (lines_match_file) ++start.line;
  }
}

}  // namespace judge
