#include "judge/report/grade_reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/report/text.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

bool starts_formula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \""), text.size()));
  // Some locales take the full-width forms too.
  const auto signs = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  return std::ranges::any_of(signs, [&](const char* sign) { return text.starts_with(sign); });
}

// 007, 1e5, 3-4 and 1234567890123456 would all be changed.
bool would_be_converted(std::string_view text) {
  constexpr size_t kDigitsShown = 11;
  const bool plain_number = std::ranges::all_of(text, is_digit) && text.size() <= kDigitsShown &&
                            (text.size() == 1 || !text.starts_with('0'));
  return !plain_number && std::ranges::any_of(text, is_digit) &&
         text.find_first_not_of("0123456789eE+-/:.,%$() ") == std::string_view::npos;
}

std::string csv_score(const std::optional<double>& score) { return score ? score_text(*score) : ""; }

}  // namespace

std::string csv_text(std::string_view text) {
  const std::string line = printable_line(text);
  std::string field = would_be_converted(line) ? "'" : "";
  // Where the list separator is a semicolon, a cell starts after each.
  for (bool first = true; const std::string_view part : split(line, ';'))
    field.append(std::exchange(first, false) ? "" : ";")
        .append(starts_formula(part) && field != "'" ? "'" : "")
        .append(part);
  if (field.find_first_of(",\";") == std::string::npos && trim(field) == field) return field;
  return '"' + replace_all(field, "\"", "\"\"") + '"';
}

std::string status_of(const Store::ReportedGrade& grade) {
  return grade.verdict == code_of(Verdict::judge_error) ? "ungraded" : grade.verdict;
}

std::string gradebook_csv(const Gradebook& gradebook) {
  const std::vector<Contestant>& contestants = gradebook.intake().contestants;
  // The mark tells Excel that the file is UTF-8.
  std::string csv = std::string(kByteOrderMark) + "contestant,id";
  for (const Assignment& assignment : gradebook.assignments())
    csv += fmt::format(",{},{}", csv_text(assignment.problem().name),
                       csv_text(assignment.problem().name + " verdict"));
  csv += ",total,late\r\n";
  for (size_t index = 0; index < contestants.size(); ++index) {
    const Contestant& contestant = contestants[index];
    csv += csv_text(contestant.name) + "," + csv_text(contestant.id);
    for (const Cell& cell : gradebook.row(index))
      csv += fmt::format(",{},{}", csv_score(cell.grade.score), status_of(cell.grade));
    csv += fmt::format(",{},{}\r\n", csv_score(gradebook.total(index)), contestant.late ? "late" : "");
  }
  return csv;
}

}  // namespace judge
