// The text that `judge grade` and `judge history` print in the terminal.

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/grade_reports.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/judgement_text.h"

namespace judge {
namespace {

// The maximum number of lines in a list, and of students in the table of scores.
constexpr size_t kMaxListed = 30;

// Formats a grade as "30 TLE", or as just its status, such as "missing", if it has no score.
std::string grade_text(const Store::ReportedGrade& grade) {
  return grade.score ? fmt::format("{} {}", score_text(*grade.score), status_of(grade)) : status_of(grade);
}

// Formats a heading with up to `max_lines` indented lines below it. Returns an empty string if there are no
// lines.
std::string section(const std::string& heading, const Strings& lines, const Paint& paint,
                    size_t max_lines = kMaxListed) {
  if (lines.empty()) return "";
  std::string text = "\n" + paint.bold(heading) + "\n";
  for (size_t index = 0; index < std::min(max_lines, lines.size()); ++index)
    text += "  " + lines[index] + "\n";
  if (lines.size() > max_lines)
    text += fmt::format("  ... and {} more; index.html has them all\n", lines.size() - max_lines);
  return text;
}

// Lists each problem with its limits, and with how many students got each verdict.
std::string render_assignments(const Gradebook& gradebook, const Paint& paint) {
  std::vector<std::map<std::string, size_t>> counts(gradebook.assignments().size());
  for (const GradebookRow& row : gradebook.rows()) {
    for (size_t problem = 0; const GradeCell& cell : row.cells) ++counts[problem++][status_of(cell.grade)];
  }
  std::string text;
  for (size_t problem = 0; const Assignment& assignment : gradebook.assignments()) {
    Strings parts;
    for (const auto& [status, count] : counts[problem++])
      parts.push_back(fmt::format("{} {}", count, status));
    text += fmt::format("{}: {}, {}\n  {}\n", paint.bold(printable_line(assignment.problem().title)),
                        pluralize(assignment.tests().size(), "test"), render_limits(assignment.limits()),
                        join(parts, ", "));
  }
  return text;
}

// Returns the table of scores, or an empty string if the class is too large to show in a terminal.
std::string render_scores(const Gradebook& gradebook, const Paint& paint) {
  if (gradebook.rows().size() > kMaxListed) return "";
  std::vector<Strings> rows(1);
  for (const Assignment& assignment : gradebook.assignments())
    rows[0].push_back(printable_line(assignment.problem().name));
  rows[0].emplace_back("total");
  for (const GradebookRow& student_row : gradebook.rows()) {
    Strings& row = rows.emplace_back();
    for (const GradeCell& cell : student_row.cells) row.push_back(grade_text(cell.grade));
    row.push_back(student_row.total ? score_text(*student_row.total) : "?");
  }
  std::vector<size_t> widths(rows[0].size());
  for (const Strings& row : rows) {
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  // The students' names go in the last column, so that their display width, which is not their length in
  // bytes, does not affect the alignment.
  std::string text = "\n";
  for (size_t index = 0; index < rows.size(); ++index) {
    std::string line;
    for (size_t column = 0; column < widths.size(); ++column)
      line += fmt::format("  {:>{}}", rows[index][column], widths[column]);
    if (index == 0) {
      text += paint.faint(line) + "\n";
      continue;
    }
    const GradebookRow& student_row = gradebook.rows()[index - 1];
    text += fmt::format("{}  {}{}\n", line, printable_line(student_row.contestant.name),
                        student_row.is_late ? " (late)" : "");
  }
  return text;
}

// Lists the submissions that had a judge error, grouped by its cause.
std::string render_judge_errors(const Gradebook& gradebook, const Paint& paint) {
  constexpr size_t kMaxNamed = 3;
  std::map<std::string, Strings> files_by_cause;
  for (size_t index = 0; index < gradebook.intake().submissions.size(); ++index) {
    const Grade& grade = gradebook.results.grade(index);
    if (!grade.has_judge_error) continue;
    const std::string cause = grade.verdict == Verdict::judge_error
                                  ? grade.message
                                  : "graded, but the judge failed on a test that does not affect the score";
    files_by_cause[cause].push_back(
        printable_line(gradebook.intake().submissions[index].files.front().display_path));
  }
  Strings lines;
  for (const auto& [cause, files] : files_by_cause)
    lines.push_back(fmt::format("{}:\n    {}", abbreviated_list(files, kMaxNamed), trim(indented(cause, 4))));
  return section("Judge errors (JE); run the same command again to retry them", lines, paint);
}

// Lists the files that were not graded. The list may be cut short, so the files that may need the teacher's
// attention come first, and one student's many files come last. Junk files are only counted.
std::string render_skipped(const Intake& intake, const Paint& paint) {
  constexpr size_t kMaxPerHandIn = 5;
  Strings urgent;
  Strings ordinary;
  Strings overflow;
  size_t junk_count = 0;
  std::map<size_t, size_t> count_by_hand_in;
  for (const Skipped& skipped : intake.skipped) {
    if (skipped.file.is_junk) {
      ++junk_count;
      continue;
    }
    const std::string line = printable_line(skipped.file.display_path + ": " + skipped.file.skip_reason);
    if (!skipped.hand_in) {
      urgent.push_back(line);
      continue;
    }
    const size_t hand_in = *skipped.hand_in;
    const auto unclear = intake.unclear.lower_bound({hand_in, 0});
    const bool has_unclear_problem = unclear != intake.unclear.end() && unclear->first.first == hand_in;
    ++count_by_hand_in[hand_in];
    if (count_by_hand_in[hand_in] > kMaxPerHandIn) {
      overflow.push_back(line);
    } else if (has_unclear_problem) {
      urgent.push_back(line);
    } else {
      ordinary.push_back(line);
    }
  }
  Strings lines = std::move(urgent);
  lines.insert(lines.end(), ordinary.begin(), ordinary.end());
  lines.insert(lines.end(), overflow.begin(), overflow.end());
  if (junk_count > 0)
    lines.push_back(
        fmt::format("{} ignored (hidden, temporary, or part of the problems or results); see index.html",
                    pluralize(junk_count, "file")));
  return section("Files not graded", lines, paint);
}

// Lists the scores that the policy adjusted, and the hand-ins that match nobody on the roster.
std::string render_adjusted_and_unmatched(const Gradebook& gradebook, const Paint& paint) {
  Strings adjusted;
  Strings unmatched;
  for (const GradebookRow& row : gradebook.rows()) {
    if (!row.contestant.unmatched_reason.empty())
      unmatched.push_back(printable_line(row.contestant.name + ": " + row.contestant.unmatched_reason));
    for (size_t problem = 0; const GradeCell& cell : row.cells) {
      const std::string& name = gradebook.assignments()[problem++].problem().name;
      if (!cell.adjustments.empty())
        adjusted.push_back(
            printable_line(fmt::format("{}, {}: {}", row.contestant.name, name, adjustments_text(cell))));
    }
  }
  return section("Adjusted", adjusted, paint) +
         section(
             "Not matched to the roster, so not in upload.csv; to match one, give its student an 'alias' in "
             "a --policy file",
             unmatched, paint);
}

// Lists the inputs that break submissions with full marks.
std::string render_hacks(const ReportData& report, const Paint& paint) {
  if (!report.hacks) return "";
  if (report.hacks->hacks.empty() && report.hacks->programs == 0) return "\nNo submission was hacked.\n";
  if (report.hacks->hacks.empty())
    return fmt::format("\nNo input broke the {} with full marks; each was tried on {} or more.\n",
                       pluralize(report.hacks->programs, "different program"), report.hacks->fewest_cases);
  Strings lines;
  for (const ClassHack& hack : report.hacks->hacks) {
    lines.push_back(printable_line(fmt::format(
        "{} ({}) breaks {}{}", hack.file.native(), hack.summary, broken_students(hack, kMaxListed),
        hack.is_unverified ? "; check first that this input is valid" : "")));
  }
  return section("Inputs that break submissions with full marks", lines, paint, SIZE_MAX) +
         "These changed no score. To count one, copy it and its .ans to the problem's tests, and grade "
         "again.\n";
}

// Lists the few most similar pairs of submissions for each problem.
std::string render_similarity(const ReportData& report, const Paint& paint) {
  constexpr size_t kMaxPairs = 5;
  const Gradebook& gradebook = report.gradebook;
  const auto name_of = [&](size_t submission) {
    return gradebook.owner_of(gradebook.intake().submissions[submission].hand_in).contestant.name;
  };
  Strings lines;
  for (size_t problem = 0; const ProblemSimilarity& similarity : report.similarity) {
    const std::string& name = gradebook.assignments()[problem++].problem().name;
    if (similarity.pairs.empty())
      lines.push_back(printable_line(name + ": no similar submissions were found"));
    const std::string copies = common_copies_text(similarity, kMaxListed);
    if (!copies.empty()) lines.push_back(printable_line(fmt::format("{}: {}", name, copies)));
    for (size_t index = 0; index < std::min(kMaxPairs, similarity.pairs.size()); ++index) {
      const SimilarPair& pair = similarity.pairs[index];
      lines.push_back(printable_line(fmt::format("{}: {:3.0f}%  {} and {}", name, 100 * pair.score,
                                                 name_of(pair.first), name_of(pair.second))));
    }
    if (similarity.pairs.size() > kMaxPairs)
      lines.push_back(printable_line(
          fmt::format("{}: and {}", name, pluralize(similarity.pairs.size() - kMaxPairs, "more pair"))));
  }
  return section("Most similar submissions; compare them in similarity.html", lines, paint, SIZE_MAX);
}

}  // namespace

std::string render_grades(const ReportData& report, const fs::path& folder, const Paint& paint) {
  const Gradebook& gradebook = report.gradebook;
  const ClassResults& results = gradebook.results;
  Strings change_lines;
  for (const GradeChange& change : gradebook.changes()) {
    change_lines.push_back(printable_line(fmt::format("{}, {}: {} -> {}", change.key.first, change.key.second,
                                                      grade_text(change.before), grade_text(change.after))));
  }
  std::string text = render_assignments(gradebook, paint) + render_scores(gradebook, paint) +
                     render_adjusted_and_unmatched(gradebook, paint) +
                     render_skipped(gradebook.intake(), paint) + render_judge_errors(gradebook, paint) +
                     section("Changed since the last run", change_lines, paint, SIZE_MAX) +
                     render_hacks(report, paint) + render_similarity(report, paint);
  text += fmt::format(
      "\n{} from {}: {} judged, {} reused.", pluralize(gradebook.intake().submissions.size(), "submission"),
      pluralize(gradebook.rows().size(), "contestant"),
      results.count([](const Grade& grade) { return !grade.judgement_id.empty() && !grade.reused; }),
      results.count(&Grade::reused));
  const size_t ungraded =
      results.count([](const Grade& grade) { return grade.verdict == Verdict::judge_error; });
  if (ungraded > 0)
    text += " " + paint.verdict(Verdict::judge_error, fmt::format("{} left ungraded.", ungraded));
  if (change_lines.empty() && gradebook.was_reported()) text += " No score changed.";
  text += fmt::format("\nThe gradebook is {}; index.html and feedback/ are beside it.\n",
                      printable_line((folder / "gradebook.csv").native()));
  if (report.roster == nullptr) return text;
  const std::string upload = printable_line((folder / "upload.csv").native());
  if (report.roster->lms == Lms::none) return text + "The roster with its grades is " + upload + ".\n";
  if (report.roster->lms == Lms::moodle)
    return text + "Upload " + upload + " as Moodle's grading worksheet" +
           (has_moodle_feedback(report) ? ", and feedback.zip as its feedback files.\n" : ".\n");
  Strings titles;
  for (const GradeColumn& column : report.columns) titles.push_back(quote(column.title));
  return text + "Import " + upload + " in Canvas's gradebook; it sets " + join(titles, ", ") + ".\n";
}

std::string render_history(const ClassHistory& history, const Paint& paint) {
  constexpr size_t kMaxNamed = 5;
  // The lines to print under each run, by the run's id. Judgements from before runs were recorded have an
  // empty id.
  std::map<std::string, Strings> lines;
  for (const auto& [run, hand_in] : history.attempts) {
    Strings files;
    for (const SubmittedFile& file : hand_in.files) {
      if (!file.is_junk) files.push_back(file.name);
    }
    std::string line =
        hand_in.name + " handed in " + (files.empty() ? "nothing" : abbreviated_list(files, kMaxNamed));
    if (hand_in.time) line += " at " + to_text(*hand_in.time);
    if (hand_in.late) line += " (late)";
    lines[run].push_back(printable_line(line));
  }
  for (const ClassHistory::Judged& judged : history.judgements) {
    lines[judged.entry.run].push_back(printable_line(fmt::format(
        "{}, {}: {}{}", judged.entry.key.first, judged.entry.key.second, code_of(judged.verdict),
        judged.tests > 0 ? fmt::format(", {} of {} passed", judged.passed, pluralize(judged.tests, "test"))
                         : "")));
  }
  std::string text = section("Before runs were recorded", lines[""], paint, SIZE_MAX);
  for (const Store::GradingRun& run : history.runs) {
    if (lines[run.id].empty()) lines[run.id] = {"nothing new"};
    text += section(printable_line(fmt::format(
                        "Run {}, {}: {}", run.id, run.started_at,
                        run.command.empty() ? "imported from the results of an older release" : run.command)),
                    lines[run.id], paint, SIZE_MAX);
  }
  // Each section starts with an empty line, which is not wanted at the top.
  return text.empty() ? "Nothing has been graded.\n" : text.substr(1);
}

}  // namespace judge
