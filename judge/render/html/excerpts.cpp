#include "judge/render/html/excerpts.h"

#include "judge/core/support/text.h"

namespace judge {
namespace {

Json excerpt_data(std::string_view heading, const Excerpt& excerpt) {
  std::string extent;
  if (excerpt.total_lines == 0) extent = "empty";
  if (excerpt.lines.size() < excerpt.total_lines)
    extent = "part of " + pluralize(excerpt.total_lines, "line");
  return {{"heading", heading}, {"extent", extent}, {"lines", lines_data(excerpt)}};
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

Json lines_data(const Excerpt& excerpt) {
  Json lines = Json::array();
  for (size_t number = excerpt.first_line; const std::string& text : excerpt.lines) {
    Json& line = lines.emplace_back(Json{{"n", number}, {"start", text}});
    const bool is_marked = excerpt.marked_line == number;
    ++number;
    if (!is_marked) continue;
    const auto [before, token, after] = marked_parts(excerpt);
    line.update({{"start", before}, {"kind", "marked"}, {"marked", {{"token", token}, {"rest", after}}}});
  }
  return lines;
}

Json evidence_data(const Evidence& evidence, bool as_class) {
  Json excerpts = Json::array();
  if (!evidence.hides_input) excerpts.push_back(excerpt_data("Input", evidence.input));
  if (!evidence.transcript) {
    if (!evidence.hides_answer) excerpts.push_back(excerpt_data("Expected", evidence.expected));
    excerpts.push_back(excerpt_data(as_class ? "Returned" : "Your output", evidence.output));
  } else if (evidence.transcript->total_lines > 0) {
    excerpts.push_back(excerpt_data("Conversation", *evidence.transcript));
  }
  if (evidence.diagnostics.total_lines > 0)
    excerpts.push_back(excerpt_data(as_class ? "Printed" : "Standard error", evidence.diagnostics));
  return {{"excerpts", std::move(excerpts)}};
}

}  // namespace judge
