#include "judge/report/excerpt_html.h"

#include <fmt/core.h>

#include "judge/report/html.h"
#include "judge/support/text.h"

namespace judge {
namespace {

std::string excerpt_html(std::string_view heading, const Excerpt& excerpt) {
  const std::string extent = excerpt.total_lines == 0 ? "empty"
                             : excerpt.lines.size() < excerpt.total_lines
                                 ? "part of " + counted(excerpt.total_lines, "line")
                                 : "";
  return fmt::format("<div><h4>{} <small>{}</small></h4>{}</div>", heading, extent, numbered_html(excerpt));
}

}  // namespace

std::array<std::string, 3> marked_parts(const Excerpt& excerpt) {
  const size_t index = excerpt.marked_line.value_or(0) - excerpt.first_line;
  const std::string line = index < excerpt.lines.size() ? excerpt.lines[index] : "";
  const size_t start = std::min(excerpt.marked_byte.value_or(0), line.size());
  const size_t end =
      excerpt.marked_byte ? std::min(line.find_first_of(" \t\r", start), line.size()) : line.size();
  return {line.substr(0, start), line.substr(start, end - start), line.substr(end)};
}

std::string numbered_html(const Excerpt& excerpt) {
  std::string markup = "<div class=\"lines\">";
  const auto [before, token, after] = marked_parts(excerpt);
  for (size_t number = excerpt.first_line; const std::string& line : excerpt.lines) {
    markup += excerpt.marked_line == number
                  ? fmt::format(R"(<div data-line="{}" class="marked">{}<mark>{}</mark>{}</div>)", number,
                                html_text(before), html_text(token), html_text(after))
                  : fmt::format(R"(<div data-line="{}">{}</div>)", number, html_text(line));
    ++number;
  }
  return markup + "</div>";
}

std::string evidence_html(const Evidence& evidence, bool as_class) {
  std::string markup = "<div class=\"excerpts\">";
  if (!evidence.hides_input) markup += excerpt_html("Input", evidence.input);
  if (!evidence.transcript) {
    if (!evidence.hides_answer) markup += excerpt_html("Expected", evidence.expected);
    markup += excerpt_html(as_class ? "Returned" : "Your output", evidence.output);
  } else if (evidence.transcript->total_lines > 0) {
    markup += excerpt_html("Conversation", *evidence.transcript);
  }
  if (evidence.diagnostics.total_lines > 0)
    markup += excerpt_html(as_class ? "Printed" : "Standard error", evidence.diagnostics);
  return markup + "</div>\n";
}

}  // namespace judge
