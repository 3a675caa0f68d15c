
#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/grade_reports.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/judgement_text.h"

namespace judge {
namespace {

constexpr size_t kMaxListed = 30;

std::string grade_text(const Store::ReportedGrade& grade) {
  return grade.score ? fmt::format("{} {}", score_text(*grade.score), status_of(grade)) : status_of(grade);
}

std::string section(const std::string& heading, const Strings& lines, const Paint& paint,
                    size_t most = kMaxListed) {
  if (lines.empty()) return "";
  std::string text = "\n" + paint.bold(heading) + "\n";
  for (size_t index = 0; index < std::min(most, lines.size()); ++index) text += "  " + lines[index] + "\n";
  if (lines.size() > most)
    text += fmt::format("  ... and {} more; index.html has them all\n", lines.size() - most);
  return text;
}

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

std::string render_scores(const Gradebook& gradebook, const Paint& paint) {
  if (gradebook.rows().size() > kMaxListed) return "";
  std::vector<Strings> rows(1);
  for (const Assignment& assignment : gradebook.assignments())
    rows[0].push_back(printable_line(assignment.problem().name));
  rows[0].emplace_back("total");
  for (const GradebookRow& graded : gradebook.rows()) {
    Strings& row = rows.emplace_back();
    for (const GradeCell& cell : graded.cells) row.push_back(grade_text(cell.grade));
    row.push_back(graded.total ? score_text(*graded.total) : "?");
  }
  std::vector<size_t> widths(rows[0].size());
  for (const Strings& row : rows) {
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  // Names come last, where their width does not matter.
  std::string text = "\n";
  for (size_t index = 0; index < rows.size(); ++index) {
    std::string line;
    for (size_t column = 0; column < widths.size(); ++column)
      line += fmt::format("  {:>{}}", rows[index][column], widths[column]);
    text += index == 0
                ? paint.faint(line) + "\n"
                : fmt::format("{}  {}{}\n", line, printable_line(gradebook.rows()[index - 1].contestant.name),
                              gradebook.rows()[index - 1].is_late ? " (late)" : "");
  }
  return text;
}

std::string render_faults(const Gradebook& gradebook, const Paint& paint) {
  std::map<std::string, Strings> files_by_cause;
  for (size_t index = 0; index < gradebook.intake().submissions.size(); ++index) {
    const Grade& grade = gradebook.results.grade(index);
    if (!grade.has_judge_error) continue;
    files_by_cause[grade.verdict == Verdict::judge_error ? grade.message
                                                         : "graded, but a test that does not count got JE"]
        .push_back(printable_line(gradebook.intake().submissions[index].files.front().shown));
  }
  Strings lines;
  for (const auto& [cause, files] : files_by_cause)
    lines.push_back(fmt::format("{}:\n    {}", abbreviated_list(files, 3), trim(indented(cause, 4))));
  return section("Judge errors (JE); the same command tries them again", lines, paint);
}

std::string render_skipped(const Intake& intake, const Paint& paint) {
  Strings pressing;
  Strings others;
  constexpr size_t kMaxOfOne = 5;
  size_t litter = 0;
  std::map<size_t, size_t> listed;
  Strings overflow;
  for (const Skipped& skipped : intake.skipped) {
    if (skipped.file.is_junk) {
      ++litter;
      continue;
    }
    const auto doubt = intake.unclear.lower_bound({skipped.hand_in.value_or(0), 0});
    const bool in_doubt =
        !skipped.hand_in || (doubt != intake.unclear.end() && doubt->first.first == skipped.hand_in);
    const bool enough = skipped.hand_in && ++listed[*skipped.hand_in] > kMaxOfOne;
    (enough     ? overflow
     : in_doubt ? pressing
                : others)
        .push_back(printable_line(skipped.file.shown + ": " + skipped.file.skip_reason));
  }
  pressing.insert(pressing.end(), others.begin(), others.end());
  pressing.insert(pressing.end(), overflow.begin(), overflow.end());
  if (litter > 0)
    pressing.push_back(fmt::format("{} hidden, temporary or the judge's own; index.html has them", litter));
  return section("Files not graded", pressing, paint);
}

std::string render_people(const Gradebook& gradebook, const Paint& paint) {
  Strings adjusted;
  Strings unmatched;
  for (const GradebookRow& row : gradebook.rows()) {
    if (!row.contestant.unmatched.empty())
      unmatched.push_back(printable_line(row.contestant.name + ": " + row.contestant.unmatched));
    for (size_t problem = 0; const GradeCell& cell : row.cells) {
      const std::string& name = gradebook.assignments()[problem++].problem().name;
      if (!cell.adjustments.empty())
        adjusted.push_back(
            printable_line(fmt::format("{}, {}: {}", row.contestant.name, name, adjustments_text(cell))));
    }
  }
  return section("Adjusted", adjusted, paint) +
         section(
             "Not matched to the roster, so not in upload.csv; an 'alias' in a --policy file matches them",
             unmatched, paint);
}

std::string render_similarity(const ReportData& graded, const Paint& paint) {
  constexpr size_t kMaxPairs = 5;
  const Gradebook& gradebook = graded.gradebook;
  const auto name_of = [&](size_t submission) {
    return gradebook.owner_of(gradebook.intake().submissions[submission].hand_in).contestant.name;
  };
  Strings lines;
  for (size_t problem = 0; const ProblemSimilarity& found : graded.similarity) {
    const std::string& name = gradebook.assignments()[problem++].problem().name;
    if (found.pairs.empty()) lines.push_back(printable_line(name + ": no two are alike"));
    if (const std::string copies = common_copies_text(found, kMaxListed); !copies.empty())
      lines.push_back(printable_line(fmt::format("{}: {}", name, copies)));
    for (size_t index = 0; index < std::min(kMaxPairs, found.pairs.size()); ++index) {
      const SimilarPair& pair = found.pairs[index];
      lines.push_back(printable_line(fmt::format("{}: {:3.0f}%  {} and {}", name, 100 * pair.score,
                                                 name_of(pair.first), name_of(pair.second))));
    }
    if (found.pairs.size() > kMaxPairs)
      lines.push_back(printable_line(
          fmt::format("{}: and {}", name, pluralize(found.pairs.size() - kMaxPairs, "more pair"))));
  }
  return section("Most alike; read them in similarity.html", lines, paint, SIZE_MAX);
}

}  // namespace

std::string render_grades(const ReportData& graded, const fs::path& folder, const Paint& paint) {
  const Gradebook& gradebook = graded.gradebook;
  const ClassResults& results = gradebook.results;
  Strings moved;
  for (const GradeChange& change : gradebook.changes()) {
    moved.push_back(printable_line(fmt::format("{}, {}: {} -> {}", change.key.first, change.key.second,
                                               grade_text(change.before), grade_text(change.after))));
  }
  std::string text = render_assignments(gradebook, paint) + render_scores(gradebook, paint) +
                     render_people(gradebook, paint) + render_skipped(gradebook.intake(), paint) +
                     render_faults(gradebook, paint) +
                     section("Changed since the last run", moved, paint, SIZE_MAX) +
                     render_similarity(graded, paint);
  text += fmt::format(
      "\n{} from {}: {} judged, {} reused.", pluralize(gradebook.intake().submissions.size(), "submission"),
      pluralize(gradebook.rows().size(), "contestant"),
      results.count([](const Grade& grade) { return !grade.stored.empty() && !grade.reused; }),
      results.count(&Grade::reused));
  if (const size_t ungraded =
          results.count([](const Grade& grade) { return grade.verdict == Verdict::judge_error; });
      ungraded > 0)
    text += " " + paint.verdict(Verdict::judge_error, fmt::format("{} left ungraded.", ungraded));
  if (moved.empty() && gradebook.was_reported()) text += " No score moved.";
  text += fmt::format("\nThe gradebook is {}; index.html and feedback/ are beside it.\n",
                      printable_line((folder / "gradebook.csv").native()));
  if (graded.roster == nullptr) return text;
  const std::string upload = printable_line((folder / "upload.csv").native());
  if (graded.roster->lms == Lms::none) return text + "The roster with its grades is " + upload + ".\n";
  if (graded.roster->lms == Lms::moodle)
    return text + "Upload " + upload + " as Moodle's grading worksheet" +
           (has_moodle_feedback(graded) ? ", and feedback.zip as its feedback files.\n" : ".\n");
  Strings titles;
  for (const GradeColumn& column : graded.columns) titles.push_back(quote(column.title));
  return text + "Import " + upload + " in Canvas's gradebook; it sets " + join(titles, ", ") + ".\n";
}

std::string render_history(const ClassHistory& history, const Paint& paint) {
  std::map<std::string, Strings> lines;
  for (const auto& [run, hand_in] : history.attempts) {
    Strings files;
    for (const SubmittedFile& file : hand_in.files) {
      if (!file.is_junk) files.push_back(file.name);
    }
    lines[run].push_back(printable_line(fmt::format(
        "{} handed in {}{}{}", hand_in.name, files.empty() ? "nothing" : abbreviated_list(files, 5),
        hand_in.time ? " at " + to_text(*hand_in.time) : "", hand_in.late ? " (late)" : "")));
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
    text += section(
        printable_line(fmt::format("Run {}, {}: {}", run.id, run.started_at,
                                   run.command.empty() ? "taken over from an older store" : run.command)),
        lines[run.id], paint, SIZE_MAX);
  }
  return text.empty() ? "Nothing has been graded.\n" : text.substr(1);
}

}  // namespace judge
