
#include <fmt/core.h>

#include <algorithm>

#include "judge/report/grade_reports.h"
#include "judge/report/statement.h"
#include "judge/report/text.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

constexpr size_t kMostListed = 30;

std::string grade_text(const Store::ReportedGrade& grade) {
  return grade.score ? fmt::format("{} {}", score_text(*grade.score), grade.verdict) : status_of(grade);
}

std::string section(const std::string& heading, const Words& lines, const Paint& paint,
                    size_t most = kMostListed) {
  if (lines.empty()) return "";
  std::string text = "\n" + paint.bold(heading) + "\n";
  for (size_t index = 0; index < std::min(most, lines.size()); ++index) text += "  " + lines[index] + "\n";
  if (lines.size() > most)
    text += fmt::format("  ... and {} more; index.html has them all\n", lines.size() - most);
  return text;
}

std::string render_assignments(const Gradebook& gradebook, const Paint& paint) {
  std::vector<std::map<std::string, size_t>> counts(gradebook.assignments().size());
  for (size_t contestant = 0; contestant < gradebook.intake().contestants.size(); ++contestant) {
    for (size_t problem = 0; const Cell& cell : gradebook.row(contestant))
      ++counts[problem++][status_of(cell.grade)];
  }
  std::string text;
  for (size_t problem = 0; const Assignment& assignment : gradebook.assignments()) {
    Words parts;
    for (const auto& [status, count] : counts[problem++])
      parts.push_back(fmt::format("{} {}", count, status));
    text += fmt::format("{}: {}, {}\n  {}\n", paint.bold(printable_line(assignment.problem().title)),
                        counted(assignment.tests().size(), "test"), render_limits(assignment.limits()),
                        join(parts, ", "));
  }
  return text;
}

std::string render_scores(const Gradebook& gradebook, const Paint& paint) {
  const std::vector<Contestant>& contestants = gradebook.intake().contestants;
  if (contestants.size() > kMostListed) return "";
  std::vector<Words> rows(1);
  for (const Assignment& assignment : gradebook.assignments())
    rows[0].push_back(printable_line(assignment.problem().name));
  rows[0].emplace_back("total");
  for (size_t index = 0; index < contestants.size(); ++index) {
    Words& row = rows.emplace_back();
    for (const Cell& cell : gradebook.row(index)) row.push_back(grade_text(cell.grade));
    const std::optional<double> total = gradebook.total(index);
    row.push_back(total ? score_text(*total) : "?");
  }
  std::vector<size_t> widths(rows[0].size());
  for (const Words& row : rows) {
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  // Names come last, where their width does not matter.
  std::string text = "\n";
  for (size_t index = 0; index < rows.size(); ++index) {
    std::string line;
    for (size_t column = 0; column < widths.size(); ++column)
      line += fmt::format("  {:>{}}", rows[index][column], widths[column]);
    text += index == 0 ? paint.faint(line) + "\n"
                       : fmt::format("{}  {}{}\n", line, printable_line(contestants[index - 1].name),
                                     contestants[index - 1].late ? " (late)" : "");
  }
  return text;
}

std::string render_faults(const Gradebook& gradebook, const Paint& paint) {
  std::map<std::string, Words> files_by_cause;
  for (size_t index = 0; index < gradebook.grades().size(); ++index) {
    const Grade& grade = gradebook.grades()[index];
    if (!grade.has_judge_error) continue;
    files_by_cause[grade.verdict == Verdict::judge_error ? grade.message
                                                         : "graded, but a test that does not count got JE"]
        .push_back(printable_line(gradebook.intake().submissions[index].files.front().shown));
  }
  Words lines;
  for (const auto& [cause, files] : files_by_cause)
    lines.push_back(fmt::format("{}:\n    {}", first_few(files, 3), trim(indented(cause, 4))));
  return section("Judge errors (JE); the same command tries them again", lines, paint);
}

std::string render_skipped(const Intake& intake, const Paint& paint) {
  Words pressing;
  Words others;
  constexpr size_t kMostOfOne = 5;
  size_t litter = 0;
  std::map<size_t, size_t> listed;
  Words overflow;
  for (const Skipped& skipped : intake.skipped) {
    if (skipped.file.is_litter) {
      ++litter;
      continue;
    }
    const auto doubt = intake.unclear.lower_bound({skipped.contestant.value_or(0), 0});
    const bool in_doubt =
        !skipped.contestant || (doubt != intake.unclear.end() && doubt->first == skipped.contestant);
    const bool enough = skipped.contestant && ++listed[*skipped.contestant] > kMostOfOne;
    (enough     ? overflow
     : in_doubt ? pressing
                : others)
        .push_back(printable_line(skipped.file.shown + ": " + skipped.file.flaw));
  }
  pressing.insert(pressing.end(), others.begin(), others.end());
  pressing.insert(pressing.end(), overflow.begin(), overflow.end());
  if (litter > 0)
    pressing.push_back(fmt::format("{} hidden, temporary or the judge's own; index.html has them", litter));
  return section("Files not graded", pressing, paint);
}

}  // namespace

std::string render_grades(const Gradebook& gradebook, const std::vector<Change>& changes,
                          const fs::path& folder, const Paint& paint) {
  std::string text = render_assignments(gradebook, paint);
  Words moved;
  for (const Change& change : changes) {
    moved.push_back(printable_line(fmt::format("{}, {}: {} -> {}", change.key.first, change.key.second,
                                               grade_text(change.before), grade_text(change.after))));
  }
  text += render_scores(gradebook, paint) + render_skipped(gradebook.intake(), paint) +
          render_faults(gradebook, paint) + section("Changed since the last run", moved, paint, SIZE_MAX);
  const std::vector<Grade>& grades = gradebook.grades();
  const auto was_run = [](const Grade& grade) { return grade.is_stored && !grade.reused; };
  const auto ungraded =
      std::ranges::count_if(grades, [](const Grade& grade) { return grade.verdict == Verdict::judge_error; });
  text += fmt::format("\n{} from {}: {} judged, {} reused.", counted(grades.size(), "submission"),
                      counted(gradebook.intake().contestants.size(), "contestant"),
                      std::ranges::count_if(grades, was_run), gradebook.reused());
  if (ungraded > 0)
    text += " " + paint.verdict(Verdict::judge_error, fmt::format("{} left ungraded.", ungraded));
  if (changes.empty() && gradebook.was_reported()) text += " No score moved.";
  return text + fmt::format("\nThe gradebook is {}; index.html and feedback/ are beside it.\n",
                            printable_line((folder / "gradebook.csv").native()));
}

}  // namespace judge
