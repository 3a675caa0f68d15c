// The data of index.html, the teacher's overview of a class. The scripts in judge/render/web/assets turn it
// into the page.

#include <fmt/core.h>

#include "judge/commands/grade/grade_reports.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/disclosure.h"
#include "judge/render/html/excerpts.h"
#include "judge/render/html/page.h"
#include "judge/render/json.h"

namespace judge {
namespace {

// Makes every string inside a JSON value safe to display, with printable().
void make_printable(Json& json) {
  if (json.is_string()) json = printable(json.get_ref<const std::string&>());
  if (!json.is_structured()) return;
  for (Json& member : json) make_printable(member);
}

// Returns an HTML element that embeds JSON for the page's script. Every "<" is escaped, so that nothing in
// the data can close the element.
std::string data_element(std::string_view kind, Json json) {
  make_printable(json);
  return render("teacher_data", {{"kind", kind}, {"json", replace_all(json_text(json), "<", "\\u003c")}});
}

Json status_json(const Store::ReportedGrade& grade) {
  return {{"status", status_of(grade)}, {"score", or_null(grade.score)}};
}

// Returns the input of each test, or null for an input that is left out because it is long or because the
// problem's inputs already fill their share of the page.
Json inputs_json(const Assignment& assignment) {
  constexpr Size kMaxLength = kib(16);
  uint64_t bytes_left = kib(512).bytes;
  return array_of(assignment.tests(), [&](const TestCase& test) {
    if (assignment.prepared().fault || test.input.size() > std::min(kMaxLength.bytes, bytes_left))
      return Json();
    bytes_left -= test.input.size();
    return Json(test.input.text());
  });
}

// Describes one problem. "numbers" has the name under which students see each test.
Json problem_entry(const ReportData& report, size_t problem) {
  const Assignment& assignment = report.gradebook.assignments()[problem];
  const Judgement as_students_see =
      disclosed(assignment.problem(), blank_judgement(assignment.prepared(), "", ""));
  return {{"name", assignment.problem().name},
          {"title", assignment.problem().title},
          {"limits", render_limits(assignment.limits())},
          {"limit_ms", milliseconds(assignment.limits().time)},
          {"max_score", number(assignment.max_score())},
          {"weight", number(report.gradebook.policy.problems[problem].weight)},
          {"notices", assignment.problem().notices},
          {"tests", array_of(assignment.tests(), [](const TestCase& test) { return test.name; })},
          {"numbers", array_of(as_students_see.tests, [](const TestResult& test) { return test.name; })},
          {"inputs", inputs_json(assignment)},
          {"gen", report.gen_commands[problem]}};
}

// Describes one cell of the gradebook, with its attempts.
Json cell_entry(const GradeCell& cell) {
  Json json = status_json(cell.grade);
  json["submission"] = or_null(cell.submission);
  json["adjustments"] = adjustments_text(cell);
  json["attempts"] = array_of(cell.attempts, [](const GradedAttempt& attempt) {
    return Json{
        {"submission", attempt.submission}, {"score", or_null(attempt.score)}, {"late", attempt.is_late}};
  });
  return json;
}

// Returns the excerpts of a failed test, with the first difference marked in the expected and the actual
// output.
Json excerpts_entry(const Evidence& evidence) {
  Json json = evidence_json(evidence);
  if (evidence.expected.marked_line) json["expected"]["marked"] = marked_parts(evidence.expected);
  if (evidence.output.marked_line) json["output"]["marked"] = marked_parts(evidence.output);
  return json;
}

// Describes the whole class: its problems, its grades, the skipped files and the changes since the last run.
Json class_json(const ReportData& report, const FeedbackPages& feedback) {
  const Gradebook& gradebook = report.gradebook;
  Json problems = Json::array();
  while (problems.size() < gradebook.assignments().size())
    problems.push_back(problem_entry(report, problems.size()));
  size_t row_index = 0;
  const auto contestant_entry = [&](const GradebookRow& row) {
    const std::string& feedback_file = feedback.file_name(row_index);
    ++row_index;
    return Json{{"name", row.contestant.name},
                {"id", row.contestant.id},
                {"late", row.is_late},
                {"group", row.contestant.group},
                {"unmatched", row.contestant.unmatched_reason},
                {"note", row.contestant.note()},
                {"feedback", feedback_file},
                {"total", or_null(row.total)},
                {"cells", array_of(row.cells, cell_entry)}};
  };
  const auto skipped_json = [](const Skipped& skipped) {
    return Json{{"file", skipped.file.display_path},
                {"reason", skipped.file.skip_reason},
                {"litter", skipped.file.is_junk}};
  };
  const auto change_json = [](const GradeChange& change) {
    return Json{{"contestant", change.key.first},
                {"problem", change.key.second},
                {"before", status_json(change.before)},
                {"after", status_json(change.after)}};
  };
  const auto hack_json = [&](const ClassHack& hack) {
    return Json{{"problem", gradebook.assignments()[hack.problem].problem().name},
                {"file", hack.file.filename().native()},
                {"summary", hack.summary},
                {"breaks", broken_students(hack, SIZE_MAX)}};
  };
  return {{"problems", std::move(problems)},
          {"hacks", report.hacks ? array_of(report.hacks->hacks, hack_json) : Json::array()},
          {"contestants", array_of(gradebook.rows(), contestant_entry)},
          {"max_total", number(gradebook.maximum())},
          {"has_similarity", !report.similarity.empty()},
          {"skipped", array_of(gradebook.intake().skipped, skipped_json)},
          {"changes", array_of(gradebook.changes(), change_json)}};
}

}  // namespace

TeacherPage::TeacherPage(const ReportData& report, const FeedbackPages& feedback)
    : gradebook_(report.gradebook) {
  constexpr size_t kMaxTitles = 3;
  std::string script = "'use strict';\n";
  for (const char* name :
       {"elements.js", "class.js", "plots.js", "insights.js", "find.js", "submission.js", "scoreboard.js"})
    script += read_asset(name);
  Strings titles;
  for (const Assignment& assignment : gradebook_.assignments()) titles.push_back(assignment.problem().title);
  const std::string listed = abbreviated_list(titles, kMaxTitles);
  head_ = standalone_page("teacher", "Grades: " + listed, {{"titles", listed}}, script) +
          data_element("class", class_json(report, feedback));
  tail_ = render("teacher_end", {{"script", script}});
}

std::string TeacherPage::entry(size_t submission, const Judgement& result) const {
  const ClassSubmission& submitted = gradebook_.intake().submissions[submission];
  const std::optional<DateTime>& time = gradebook_.intake().hand_ins[submitted.hand_in].time;
  // To keep the page small, the tests' verdicts are one string, and only tests with more to show get an entry
  // in `details`.
  std::string verdicts;
  Json details = Json::object();
  for (size_t index = 0; index < result.tests.size(); ++index) {
    const TestResult& test = result.tests[index];
    const bool partial = test.verdict == Verdict::accepted && test.credit < 1;
    if (index > 0) verdicts += ' ';
    verdicts += partial ? "partial" : code_of(test.verdict);
    if (test.message.empty() && !test.evidence && !test.rerun && !partial && test.output_hash.empty())
      continue;
    details[std::to_string(index)] = {{"message", test.message},
                                      {"rerun", test.rerun},
                                      {"credit", test.credit},
                                      {"output", test.output_hash},
                                      {"excerpts", test.evidence ? excerpts_entry(*test.evidence) : Json()}};
  }
  std::set<std::string> workers;
  for (const TestResult& test : result.tests) workers.insert(test.worker);
  workers.insert(gradebook_.results.grade(submission).worker);
  workers.erase("");
  const std::string time_text = time ? to_text(*time) : "";
  return data_element(
      "submission",
      {{"index", submission},
       {"time", time_text},
       {"problem", submitted.problem},
       {"file", result.solution},
       {"language", submitted.language->name},
       {"as_class", result.as_class},
       {"verdict", code_of(result.verdict)},
       {"score", or_null(result.score)},
       {"message", result.message},
       {"notes", result.notes},
       {"workers", workers},
       {"groups", result.score ? array_of(result.groups, group_json) : Json::array()},
       {"verdicts", verdicts},
       {"cpu_us", array_of(result.tests, [](const TestResult& test) { return test.usage.cpu.count(); })},
       {"memory_kib", array_of(result.tests, [](const TestResult& test) { return test.usage.memory.kib(); })},
       {"more", std::move(details)},
       {"listing", array_of(result.listing, [](const auto& file) {
          return Json::array({file.first, file.second});
        })}});
}

}  // namespace judge
