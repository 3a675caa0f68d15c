// Formats a failed test for the terminal: its input, and its output beside the expected answer.

#include "judge/render/judgement_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Returns how many terminal columns the text takes. fmt pads by display width, so the amount of padding that
// it adds tells us that width.
size_t width_of(std::string_view text) {
  const size_t room = 2 * text.size() + 1;
  return room - (fmt::format("{:{}}", text, room).size() - text.size());
}

std::string without_tabs(std::string_view text) { return replace_all(printable(text), "\t", " "); }

// One row of one side of a side-by-side comparison.
struct ComparisonRow {
  std::string text;
  // The display width of the text, which excludes its colour codes.
  size_t width = 0;
};

enum class Side { expected, output };

// Lays out one side of a comparison: a heading, the numbered lines, and a row of carets under the word that
// differs. A long marked line is scrolled so that this word stays visible.
std::vector<ComparisonRow> column_of(Side side, std::string_view heading, const Excerpt& excerpt,
                                     size_t width, const Paint& paint) {
  const size_t last = excerpt.first_line + excerpt.lines.size() - 1;
  std::string extent;
  if (excerpt.total_lines == 0) {
    extent = " (empty)";
  } else if (excerpt.lines.size() < excerpt.total_lines) {
    extent = fmt::format(" ({} lines)", excerpt.total_lines);
  }
  std::vector<ComparisonRow> rows{
      {paint.bold(heading) + paint.faint(extent), heading.size() + extent.size()}};
  const auto highlighted = [&](std::string_view text) {
    return side == Side::expected ? paint.good(text) : paint.bad(text);
  };
  for (size_t number = excerpt.first_line; const std::string_view line : excerpt.lines) {
    const std::string margin = fmt::format("{:>{}} | ", number, std::to_string(last).size());
    const size_t room = width - margin.size() - 2;
    const bool is_marked = excerpt.marked_line == number;
    ++number;
    if (!is_marked) {
      const std::string text = truncated(without_tabs(line), line.size() <= room ? room : room - 3);
      rows.push_back({"  " + paint.faint(margin) + text, 2 + margin.size() + width_of(text)});
      continue;
    }
    const size_t mark = std::min(excerpt.marked_byte.value_or(0), line.size());
    const size_t end = std::min(line.find_first_of(" \t\r", mark), line.size());
    size_t start = line.size() > room && mark > room / 2 ? mark - room / 3 : 0;
    // Do not start in the middle of a UTF-8 character.
    while (start > 0 && (static_cast<unsigned char>(line[start]) & 0xC0U) == 0x80U) --start;
    const std::string before = (start > 0 ? "..." : "") + without_tabs(line.substr(start, mark - start));
    const auto fitted = [&](std::string_view part, size_t used) {
      const std::string text = without_tabs(part);
      return used + text.size() <= room ? text : truncated(text, room - std::min(room, used + 3));
    };
    const std::string word = fitted(line.substr(mark, end - mark), width_of(before));
    const std::string after = word.ends_with("...") ? "" : fitted(line.substr(end), width_of(before + word));
    const size_t lead = 2 + margin.size() + width_of(before);
    const size_t marks = std::max<size_t>(1, width_of(word));
    rows.push_back(
        {fmt::format("{} {}{}{}{}", paint.bad(">"), paint.faint(margin), before, highlighted(word), after),
         lead + width_of(word + after)});
    rows.push_back({std::string(lead, ' ') + highlighted(std::string(marks, '^')), lead + marks});
  }
  return rows;
}

// Shows the expected answer and the output side by side.
std::string render_difference(const Evidence& evidence, std::string_view heading, const Paint& paint) {
  constexpr size_t kGap = 4;
  const size_t column_width = (std::clamp<size_t>(paint.width(), 60, 220) - kGap - 3) / 2;
  std::vector<ComparisonRow> left =
      column_of(Side::expected, "Expected", evidence.expected, column_width, paint);
  std::vector<ComparisonRow> right = column_of(Side::output, heading, evidence.output, column_width, paint);
  // Pad one side with empty rows, so that the two marked lines share a row even if their line numbers differ.
  if (evidence.expected.marked_line && evidence.output.marked_line) {
    const size_t in_left = *evidence.expected.marked_line - evidence.expected.first_line;
    const size_t in_right = *evidence.output.marked_line - evidence.output.first_line;
    left.insert(left.begin() + 1, in_right - std::min(in_left, in_right), ComparisonRow());
    right.insert(right.begin() + 1, in_left - std::min(in_left, in_right), ComparisonRow());
  }
  left.resize(std::max(left.size(), right.size()));
  right.resize(left.size());
  const size_t width = std::ranges::max(left, {}, &ComparisonRow::width).width + kGap;
  std::string text;
  for (size_t row = 0; row < left.size(); ++row) {
    const size_t padding = right[row].text.empty() ? 0 : width - left[row].width;
    text += fmt::format("  {}{:{}}{}\n", left[row].text, "", padding, right[row].text);
  }
  return text;
}

}  // namespace

std::string render_evidence(const Evidence& evidence, bool as_class, const Paint& paint, bool has_answer) {
  std::string text = evidence.hides_input ? "" : render_excerpt("Input", evidence.input, paint);
  has_answer = has_answer && !evidence.hides_answer;
  const char* heading = as_class ? "Returned" : "Output";
  if (evidence.transcript) {
    if (evidence.transcript->total_lines > 0)
      text += render_excerpt("Transcript", *evidence.transcript, paint);
  } else if (has_answer && (evidence.expected.marked_byte || evidence.output.marked_byte)) {
    text += render_difference(evidence, heading, paint);
  } else {
    if (has_answer) text += render_excerpt("Expected", evidence.expected, paint);
    text += render_excerpt(heading, evidence.output, paint);
  }
  if (evidence.diagnostics.total_lines > 0)
    text += render_excerpt(as_class ? "Printed" : "Stderr", evidence.diagnostics, paint);
  return text;
}

std::string score_text(double score) { return fmt::format("{:.15g}", score); }

std::string out_of(double score, double max_score) {
  return std::isinf(max_score) ? score_text(score) : score_text(score) + "/" + score_text(max_score);
}

std::string render_message(std::string_view message) {
  constexpr size_t kMaxLines = 40;
  constexpr size_t kMaxLineWidth = 400;
  const std::vector<std::string_view> lines = split_lines(message);
  std::string text;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (i < kMaxLines || lines[i].starts_with("note: "))
      text += indented(truncated(lines[i], kMaxLineWidth), 2);
    if (i == kMaxLines)
      text += fmt::format("  ... {} more; use --json to see all\n", pluralize(lines.size() - i, "line"));
  }
  return text;
}

std::string render_limits(const ProblemLimits& limits) {
  return fmt::format("time limit {}, memory limit {}", to_text(limits.time), to_text(limits.memory));
}

}  // namespace judge
