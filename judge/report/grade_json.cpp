#include "judge/report/json.h"

#include "judge/report/json_values.h"

namespace judge {
namespace {

Json reported_json(const Store::ReportedGrade& grade) {
  return {{"verdict", grade.verdict}, {"score", number(grade.score)}};
}

Json submission_json(const Gradebook& gradebook, size_t index) {
  const Submission& submission = gradebook.intake().submissions[index];
  const Grade& grade = gradebook.grades()[index];
  const auto [contestant, problem] = gradebook.key_of(index);
  return {{"contestant", contestant},
          {"problem", problem},
          {"file", submission.files.front().shown},
          {"files", array_of(submission.files, [](const SubmittedFile& file) { return file.shown; })},
          {"language", submission.language->id},
          {"verdict", code_of(grade.verdict)},
          {"score", number(grade.score)},
          {"max_score", number(gradebook.assignment_of(index).max_score())},
          {"message", grade.message},
          {"worker", grade.worker.empty() ? Json() : Json(grade.worker)},
          {"reused", grade.reused}};
}

Json contestants_json(const Gradebook& gradebook) {
  Json all = Json::array();
  for (size_t index = 0; const Contestant& contestant : gradebook.intake().contestants) {
    Json lists{{"missing", Json::array()}, {"unclear", Json::array()}};
    for (size_t problem = 0; const Cell& cell : gradebook.row(index)) {
      if (!cell.submission)
        lists[cell.grade.verdict].push_back(gradebook.assignments()[problem].problem().name);
      ++problem;
    }
    all.push_back({{"name", contestant.name},
                   {"id", contestant.id.empty() ? Json() : Json(contestant.id)},
                   {"late", contestant.late},
                   {"total", number(gradebook.total(index++))}});
    all.back().update(lists);
  }
  return all;
}

Json all_but_submissions(const Gradebook& gradebook, const std::vector<Change>& changes) {
  const Intake& intake = gradebook.intake();
  const auto assignment_json = [](const Assignment& assignment) {
    return Json{{"name", assignment.problem().name},          {"title", assignment.problem().title},
                {"limits", limits_json(assignment.limits())}, {"max_score", number(assignment.max_score())},
                {"tests", assignment.tests().size()},         {"notices", assignment.problem().notices}};
  };
  const auto skipped_json = [&](const Skipped& skipped) {
    return Json{
        {"file", skipped.file.shown},
        {"contestant", skipped.contestant ? Json(intake.contestants[*skipped.contestant].name) : Json()},
        {"reason", skipped.file.flaw}};
  };
  const auto change_json = [](const Change& change) {
    return Json{{"contestant", change.key.first},
                {"problem", change.key.second},
                {"before", reported_json(change.before)},
                {"after", reported_json(change.after)}};
  };
  return {{"judged", gradebook.grades().size() - gradebook.reused()},
          {"reused", gradebook.reused()},
          {"problems", array_of(gradebook.assignments(), assignment_json)},
          {"contestants", contestants_json(gradebook)},
          {"skipped", array_of(intake.skipped, skipped_json)},
          {"changes", array_of(changes, change_json)}};
}

}  // namespace

std::string grade_json(const Gradebook& gradebook, const std::vector<Change>& changes) {
  Json json = all_but_submissions(gradebook, changes);
  Json& submissions = json["submissions"] = Json::array();
  for (size_t index = 0; index < gradebook.grades().size(); ++index)
    submissions.push_back(submission_json(gradebook, index));
  return document(json);
}

std::string grades_file_head(const Gradebook& gradebook, const std::vector<Change>& changes) {
  const std::string whole = document(all_but_submissions(gradebook, changes));
  return whole.substr(0, whole.rfind("\n}")) + ",\n  \"submissions\": [";
}

std::string grades_file_entry(const Gradebook& gradebook, size_t submission, const Judgement& result) {
  Json json = submission_json(gradebook, submission);
  json["message"] = result.message;
  json["groups"] = result.score ? array_of(result.groups, group_json) : Json::array();
  Json& tests = json["tests"] = array_of(result.tests, test_json);
  for (size_t index = 0; index < tests.size(); ++index) {
    const std::string& worker = result.tests[index].worker;
    if (!worker.empty() && worker != gradebook.grades()[submission].worker) tests[index]["worker"] = worker;
  }
  return (submission == 0 ? "\n    " : ",\n    ") + json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace judge
