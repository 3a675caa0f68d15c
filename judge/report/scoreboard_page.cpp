
#include <fmt/core.h>

#include "judge/report/grade_reports.h"
#include "judge/report/html.h"
#include "judge/report/json_values.h"
#include "judge/report/statement.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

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
  return fmt::format("<script type=\"application/json\" class=\"{}\">{}</script>\n", kind,
                     replace_all(json.dump(), "<", "\\u003c"));
}

Json status_json(const Store::ReportedGrade& grade) {
  return {{"status", status_of(grade)}, {"score", or_null(grade.score)}};
}

Json class_json(const Gradebook& gradebook, const std::vector<Change>& changes,
                const FeedbackPages& feedback) {
  const Intake& intake = gradebook.intake();
  const auto assignment_json = [](const Assignment& assignment) {
    return Json{{"name", assignment.problem().name},
                {"title", assignment.problem().title},
                {"limits", render_limits(assignment.limits())},
                {"limit_ms", milliseconds(assignment.limits().time)},
                {"max_score", number(assignment.max_score())},
                {"notices", assignment.problem().notices},
                {"tests", array_of(assignment.tests(), [](const TestCase& test) { return test.name; })}};
  };
  const auto cell_json = [](const Cell& cell) {
    Json json = status_json(cell.grade);
    json["submission"] = or_null(cell.submission);
    return json;
  };
  size_t next = 0;
  const auto contestant_json = [&](const Contestant& contestant) {
    const size_t index = next++;
    return Json{{"name", contestant.name},
                {"late", contestant.late},
                {"feedback", feedback.file_name(index)},
                {"total", or_null(gradebook.total(index))},
                {"cells", array_of(gradebook.row(index), cell_json)}};
  };
  const auto skipped_json = [](const Skipped& skipped) {
    return Json{{"file", skipped.file.shown},
                {"contestant", or_null(skipped.contestant)},
                {"reason", skipped.file.flaw},
                {"litter", skipped.file.is_litter}};
  };
  const auto change_json = [](const Change& change) {
    return Json{{"contestant", change.key.first},
                {"problem", change.key.second},
                {"before", status_json(change.before)},
                {"after", status_json(change.after)}};
  };
  return {{"problems", array_of(gradebook.assignments(), assignment_json)},
          {"contestants", array_of(intake.contestants, contestant_json)},
          {"skipped", array_of(intake.skipped, skipped_json)},
          {"changes", array_of(changes, change_json)}};
}

}  // namespace

ScoreboardPage::ScoreboardPage(const Gradebook& gradebook, const std::vector<Change>& changes,
                               const FeedbackPages& feedback)
    : gradebook_(gradebook) {
  constexpr std::string_view kData = "{{data}}";
  constexpr size_t kMostTitles = 3;
  std::string script = "'use strict';\n";
  for (const char* name : {"elements.js", "plots.js", "submission.js", "scoreboard.js"})
    script += page_file(name);
  Words titles;
  for (const Assignment& assignment : gradebook.assignments()) titles.push_back(assignment.problem().title);
  const std::string frame = page_file("scoreboard.html");
  const size_t data = frame.find(kData);
  head_ = fill(frame.substr(0, data), {{"policy", content_policy(script)},
                                       {"style", page_file("style.css")},
                                       {"title", html_text(first_few(titles, kMostTitles))}}) +
          data_element("class", class_json(gradebook, changes, feedback));
  tail_ = fill(frame.substr(data + kData.size()), {{"script", script}});
}

std::string ScoreboardPage::entry(size_t submission, const Judgement& result) const {
  const Submission& handed_in = gradebook_.intake().submissions[submission];
  std::string verdicts;
  Json more = Json::object();
  for (size_t index = 0; index < result.tests.size(); ++index) {
    const TestResult& test = result.tests[index];
    const bool partial = test.verdict == Verdict::accepted && test.credit < 1;
    verdicts.append(index == 0 ? "" : " ").append(partial ? "partial" : code_of(test.verdict));
    if (test.message.empty() && !test.evidence && !test.rerun && !partial) continue;
    more[std::to_string(index)] = {{"message", test.message},
                                   {"rerun", test.rerun},
                                   {"credit", test.credit},
                                   {"excerpts", or_null(test.evidence)}};
  }
  std::set<std::string> workers;
  for (const TestResult& test : result.tests) workers.insert(test.worker);
  workers.insert(gradebook_.grades()[submission].worker);
  workers.erase("");
  return data_element(
      "submission",
      {{"contestant", handed_in.contestant},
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
