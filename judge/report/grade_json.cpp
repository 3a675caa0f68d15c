#include "judge/report/grade_json.h"

#include "judge/report/json_values.h"

namespace judge {
namespace {

Json score_json(const std::optional<double>& score) { return score ? number(*score) : Json(); }

Json mention_json(const Store::Mention& mention) {
  return {{"verdict", mention.verdict}, {"score", score_json(mention.score)}};
}

Json submission_json(const Cohort& cohort, size_t index) {
  const Submission& submission = cohort.intake().submissions[index];
  const Grade& grade = cohort.grades()[index];
  const auto [contestant, problem] = cohort.key_of(index);
  return {{"contestant", contestant},
          {"problem", problem},
          {"file", submission.files.front().shown},
          {"files", array_of(submission.files, [](const HandedIn& file) { return file.shown; })},
          {"language", submission.language->id},
          {"verdict", code_of(grade.verdict)},
          {"score", score_json(grade.score)},
          {"max_score", number(cohort.exam_of(index).max_score())},
          {"message", grade.message},
          {"worker", grade.worker.empty() ? Json() : Json(grade.worker)},
          {"reused", grade.reused}};
}

Json contestants_json(const Cohort& cohort) {
  Json all = Json::array();
  for (size_t index = 0; const Contestant& contestant : cohort.intake().contestants) {
    Json lists{{"missing", Json::array()}, {"unclear", Json::array()}};
    for (size_t problem = 0; const Cell& cell : cohort.row(index)) {
      if (!cell.submission) lists[cell.mention.verdict].push_back(cohort.exams()[problem].problem().name);
      ++problem;
    }
    all.push_back({{"name", contestant.name},
                   {"id", contestant.id.empty() ? Json() : Json(contestant.id)},
                   {"late", contestant.late},
                   {"total", score_json(cohort.total(index++))}});
    all.back().update(lists);
  }
  return all;
}

Json all_but_submissions(const Cohort& cohort, const std::vector<Change>& changes) {
  const Intake& intake = cohort.intake();
  const auto exam_json = [](const Exam& exam) {
    return Json{{"name", exam.problem().name},          {"title", exam.problem().title},
                {"limits", limits_json(exam.limits())}, {"max_score", number(exam.max_score())},
                {"tests", exam.tests().size()},         {"notices", exam.problem().notices}};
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
                {"before", mention_json(change.before)},
                {"after", mention_json(change.after)}};
  };
  return {{"judged", cohort.grades().size() - cohort.reused()}, {"reused", cohort.reused()},
          {"problems", array_of(cohort.exams(), exam_json)},    {"contestants", contestants_json(cohort)},
          {"skipped", array_of(intake.skipped, skipped_json)},  {"changes", array_of(changes, change_json)}};
}

}  // namespace

std::string grade_json(const Cohort& cohort, const std::vector<Change>& changes) {
  Json json = all_but_submissions(cohort, changes);
  Json& submissions = json["submissions"] = Json::array();
  for (size_t index = 0; index < cohort.grades().size(); ++index)
    submissions.push_back(submission_json(cohort, index));
  return document(json);
}

std::string grades_file_head(const Cohort& cohort, const std::vector<Change>& changes) {
  const std::string whole = document(all_but_submissions(cohort, changes));
  return whole.substr(0, whole.rfind("\n}")) + ",\n  \"submissions\": [";
}

std::string grades_file_entry(const Cohort& cohort, size_t submission, const Detail& detail) {
  const SolutionResult& result = detail.result;
  Json json = submission_json(cohort, submission);
  json["message"] = result.message;
  json["groups"] = result.score ? array_of(result.groups, group_json) : Json::array();
  Json& tests = json["tests"] = array_of(result.tests, test_json);
  for (size_t index = 0; index < tests.size(); ++index) {
    const std::string& worker = detail.workers[index];
    if (!worker.empty() && worker != cohort.grades()[submission].worker) tests[index]["worker"] = worker;
  }
  return (submission == 0 ? "\n    " : ",\n    ") + json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace judge
