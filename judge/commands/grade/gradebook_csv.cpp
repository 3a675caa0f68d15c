#include "judge/commands/grade/grade_reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/judgement_text.h"

namespace judge {
namespace {

// Returns whether a spreadsheet would run the text as a formula.
bool starts_formula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n\r\""), text.size()));
  // In some locales, the full-width forms of the signs start a formula too.
  const auto signs = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  return std::ranges::any_of(signs, [&](const char* sign) { return text.starts_with(sign); });
}

// Returns whether a spreadsheet would reformat the text as a number or a date, as it does with 007, 1e5, 3-4
// and 1234567890123456.
bool would_be_converted(std::string_view text) {
  constexpr size_t kDigitsShown = 11;
  const bool plain_number = std::ranges::all_of(text, is_digit) && text.size() <= kDigitsShown &&
                            (text.size() == 1 || !text.starts_with('0'));
  return !plain_number && std::ranges::any_of(text, is_digit) &&
         text.find_first_not_of("0123456789eE+-/:.,%$() ") == std::string_view::npos;
}

std::string csv_score(const std::optional<double>& score) { return score ? score_text(*score) : ""; }

}  // namespace

std::string csv_field(std::string_view text) {
  // A spreadsheet whose list separator is a semicolon starts a new cell after each semicolon, so every part
  // must be kept from being a formula.
  Strings parts;
  for (const std::string_view part : split(text, ';')) {
    const bool needs_apostrophe = starts_formula(part) && text != "-";
    parts.push_back((needs_apostrophe ? "'" : "") + std::string(part));
  }
  std::string field = join(parts, ";");
  if (field.find_first_of(",\";|\t\n\r") == std::string::npos && trim(field) == field) return field;
  return '"' + replace_all(field, "\"", "\"\"") + '"';
}

std::string csv_text(std::string_view text) {
  const std::string line = printable_line(text);
  return csv_field(would_be_converted(line) || line == "-" ? "'" + line : line);
}

std::string adjustments_text(const GradeCell& cell) {
  if (cell.adjustments.empty()) return "";
  std::string text =
      cell.raw_score ? score_text(*cell.raw_score) + " from the tests" : "no score from the tests";
  for (const Adjustment& adjustment : cell.adjustments)
    text += "; " + adjustment.reason +
            (adjustment.points != 0 ? fmt::format(" ({:+.15g})", adjustment.points) : "");
  return text;
}

std::string status_of(const Store::ReportedGrade& grade) {
  return grade.verdict == code_of(Verdict::judge_error) ? "ungraded" : grade.verdict;
}

std::string gradebook_csv(const Gradebook& gradebook) {
  const bool has_policy = !gradebook.policy.file.empty();
  // The byte order mark tells Excel that the file is UTF-8.
  std::string csv = std::string(kByteOrderMark) + "contestant,id";
  for (const Assignment& assignment : gradebook.assignments())
    csv += fmt::format(",{},{}", csv_text(assignment.problem().name),
                       csv_text(assignment.problem().name + " verdict"));
  csv += ",total,late";
  if (has_policy) {
    for (const Assignment& assignment : gradebook.assignments())
      csv += "," + csv_text(assignment.problem().name + " raw");
    csv += ",adjustments,note";
  }
  csv += "\r\n";
  for (const GradebookRow& row : gradebook.rows()) {
    csv += csv_text(row.contestant.name) + "," + csv_text(row.contestant.id);
    std::string raw_scores;
    Strings adjustments;
    for (size_t problem = 0; const GradeCell& cell : row.cells) {
      const std::string& name = gradebook.assignments()[problem++].problem().name;
      csv += fmt::format(",{},{}", csv_score(cell.grade.score), status_of(cell.grade));
      raw_scores += "," + csv_score(cell.raw_score);
      if (!cell.adjustments.empty()) adjustments.push_back(name + ": " + adjustments_text(cell));
    }
    csv += fmt::format(",{},{}", csv_score(row.total), row.is_late ? "late" : "");
    if (has_policy)
      csv += fmt::format("{},{},{}", raw_scores, csv_text(join(adjustments, ". ")),
                         csv_text(row.contestant.note()));
    csv += "\r\n";
  }
  return csv;
}

}  // namespace judge
