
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

void make_printable(Json& json) {
  if (json.is_string()) json = printable(json.get_ref<const std::string&>());
  if (!json.is_structured()) return;
  for (Json& member : json) make_printable(member);
}

// With no "<" in it, nothing can end the element.
std::string data_element(std::string_view kind, Json json) {
  make_printable(json);
  return render("teacher_data", {{"kind", kind}, {"json", replace_all(json_text(json), "<", "\\u003c")}});
}

Json status_json(const Store::ReportedGrade& grade) {
  return {{"status", status_of(grade)}, {"score", or_null(grade.score)}};
}

// In full, for those that are short, while there is room.
Json inputs_json(const Assignment& assignment) {
  constexpr Size kMaxLength = kib(16);
  uint64_t room = kib(512).bytes;
  return array_of(assignment.tests(), [&](const TestCase& test) {
    if (assignment.prepared().fault || test.input.size() > std::min(kMaxLength.bytes, room)) return Json();
    room -= test.input.size();
    return Json(test.input.text());
  });
}

Json problem_entry(const ReportData& graded, size_t problem) {
  const Assignment& assignment = graded.gradebook.assignments()[problem];
  const Judgement as_students_see =
      disclosed(assignment.problem(), blank_judgement(assignment.prepared(), "", ""));
  return {{"name", assignment.problem().name},
          {"title", assignment.problem().title},
          {"limits", render_limits(assignment.limits())},
          {"limit_ms", milliseconds(assignment.limits().time)},
          {"max_score", number(assignment.max_score())},
          {"weight", number(graded.gradebook.policy.problems[problem].weight)},
          {"notices", assignment.problem().notices},
          {"tests", array_of(assignment.tests(), [](const TestCase& test) { return test.name; })},
          {"numbers", array_of(as_students_see.tests, [](const TestResult& test) { return test.name; })},
          {"inputs", inputs_json(assignment)},
          {"gen", graded.gen_commands[problem]}};
}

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

Json excerpts_entry(const Evidence& evidence) {
  Json json = evidence_json(evidence);
  if (evidence.expected.marked_line) json["expected"]["marked"] = marked_parts(evidence.expected);
  if (evidence.output.marked_line) json["output"]["marked"] = marked_parts(evidence.output);
  return json;
}

Json class_json(const ReportData& graded, const FeedbackPages& feedback) {
  const Gradebook& gradebook = graded.gradebook;
  Json problems = Json::array();
  while (problems.size() < gradebook.assignments().size())
    problems.push_back(problem_entry(graded, problems.size()));
  size_t next = 0;
  const auto contestant_entry = [&](const GradebookRow& row) {
    return Json{{"name", row.contestant.name},
                {"id", row.contestant.id},
                {"late", row.is_late},
                {"group", row.contestant.group},
                {"unmatched", row.contestant.unmatched},
                {"note", row.contestant.policy != nullptr ? row.contestant.policy->note : ""},
                {"feedback", feedback.file_name(next++)},
                {"total", or_null(row.total)},
                {"cells", array_of(row.cells, cell_entry)}};
  };
  const auto skipped_json = [](const Skipped& skipped) {
    return Json{{"file", skipped.file.shown},

                {"reason", skipped.file.skip_reason},
                {"litter", skipped.file.is_junk}};
  };
  const auto change_json = [](const GradeChange& change) {
    return Json{{"contestant", change.key.first},
                {"problem", change.key.second},
                {"before", status_json(change.before)},
                {"after", status_json(change.after)}};
  };
  return {{"problems", std::move(problems)},
          {"contestants", array_of(gradebook.rows(), contestant_entry)},
          {"max_total", number(gradebook.maximum())},
          {"has_similarity", !graded.similarity.empty()},
          {"skipped", array_of(gradebook.intake().skipped, skipped_json)},
          {"changes", array_of(gradebook.changes(), change_json)}};
}

}  // namespace

TeacherPage::TeacherPage(const ReportData& graded, const FeedbackPages& feedback)
    : gradebook_(graded.gradebook) {
  constexpr size_t kMaxTitles = 3;
  std::string script = "'use strict';\n";
  for (const char* name :
       {"elements.js", "class.js", "plots.js", "insights.js", "find.js", "submission.js", "scoreboard.js"})
    script += read_asset(name);
  Strings titles;
  for (const Assignment& assignment : gradebook_.assignments()) titles.push_back(assignment.problem().title);
  const std::string listed = abbreviated_list(titles, kMaxTitles);
  head_ = standalone_page("teacher", "Grades: " + listed, {{"titles", listed}}, script) +
          data_element("class", class_json(graded, feedback));
  tail_ = render("teacher_end", {{"script", script}});
}

std::string TeacherPage::entry(size_t submission, const Judgement& result) const {
  const ClassSubmission& handed_in = gradebook_.intake().submissions[submission];
  const std::optional<DateTime>& time = gradebook_.intake().hand_ins[handed_in.hand_in].time;
  std::string verdicts;
  Json more = Json::object();
  for (size_t index = 0; index < result.tests.size(); ++index) {
    const TestResult& test = result.tests[index];
    const bool partial = test.verdict == Verdict::accepted && test.credit < 1;
    verdicts.append(index == 0 ? "" : " ").append(partial ? "partial" : code_of(test.verdict));
    if (test.message.empty() && !test.evidence && !test.rerun && !partial && test.output_hash.empty())
      continue;
    more[std::to_string(index)] = {{"message", test.message},
                                   {"rerun", test.rerun},
                                   {"credit", test.credit},
                                   {"output", test.output_hash},
                                   {"excerpts", test.evidence ? excerpts_entry(*test.evidence) : Json()}};
  }
  std::set<std::string> workers;
  for (const TestResult& test : result.tests) workers.insert(test.worker);
  workers.insert(gradebook_.results.grade(submission).worker);
  workers.erase("");
  return data_element(
      "submission",
      {{"index", submission},
       {"time", time ? to_text(*time) : ""},
       {"problem", handed_in.problem},
       {"file", result.solution},
       {"language", handed_in.language->name},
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
       {"more", std::move(more)},
       {"listing", array_of(result.listing, [](const auto& file) {
          return Json::array({file.first, file.second});
        })}});
}

}  // namespace judge
