// The JSON output of `judge grade` and `judge history`. docs/programmer/scripting.md describes the fields.

#include "judge/commands/grade/grade_reports.h"
#include "judge/render/json.h"

namespace judge {
namespace {

// Returns the text as a JSON string, or null if it is empty.
Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json reported_json(const Store::ReportedGrade& grade) {
  return {{"verdict", grade.verdict}, {"score", number(grade.score)}};
}

Json adjustments_json(const std::vector<Adjustment>& adjustments) {
  return array_of(adjustments, [](const Adjustment& adjustment) {
    return Json{{"points", number(adjustment.points)}, {"reason", adjustment.reason}};
  });
}

// Describes the submission that counts in a cell of the gradebook. The cell must have such a submission.
Json submission_json(const Gradebook& gradebook, const GradebookRow& row, const GradeCell& cell) {
  const ClassSubmission& submission = gradebook.intake().submissions[*cell.submission];
  const Assignment& assignment = gradebook.assignments()[submission.problem];
  const Grade& grade = gradebook.results.grade(*cell.submission);
  return {{"contestant", row.contestant.name},
          {"problem", assignment.problem().name},
          {"file", submission.files.front().display_path},
          {"files", array_of(submission.files, [](const SubmittedFile& file) { return file.display_path; })},
          {"language", submission.language->id},
          {"verdict", code_of(grade.verdict)},
          {"score", number(cell.grade.score)},
          {"raw_score", number(cell.raw_score)},
          {"adjustments", adjustments_json(cell.adjustments)},
          {"max_score", number(assignment.max_score())},
          {"message", grade.message},
          {"worker", text_or_null(grade.worker)},
          {"reused", grade.reused}};
}

// Describes one student's grade on one problem, with all their attempts.
Json cell_json(const Gradebook& gradebook, size_t problem, const GradeCell& cell) {
  const auto attempt_json = [&](const GradedAttempt& attempt) {
    const ClassSubmission& submission = gradebook.intake().submissions[attempt.submission];
    const std::optional<DateTime>& time = gradebook.intake().hand_ins[submission.hand_in].time;
    return Json{{"file", submission.files.front().display_path},
                {"time", time ? Json(to_text(*time)) : Json()},
                {"late", attempt.is_late},
                {"verdict", code_of(gradebook.results.grade(attempt.submission).verdict)},
                {"score", number(attempt.score)},
                {"counts", attempt.submission == cell.submission}};
  };
  return {{"problem", gradebook.assignments()[problem].problem().name},
          {"verdict", cell.grade.verdict},
          {"score", number(cell.grade.score)},
          {"raw_score", number(cell.raw_score)},
          {"adjustments", adjustments_json(cell.adjustments)},
          {"attempts", array_of(cell.attempts, attempt_json)}};
}

// Describes one row of the gradebook.
Json contestant_json(const Gradebook& gradebook, const GradebookRow& row) {
  const Contestant& contestant = row.contestant;
  Json json{{"name", contestant.name},
            {"id", text_or_null(contestant.id)},
            {"late", row.is_late},
            {"total", number(row.total)},
            {kMissing, Json::array()},
            {kUnclear, Json::array()},
            {"note", text_or_null(contestant.note())},
            {"grades", Json::array()}};
  for (size_t problem = 0; const GradeCell& cell : row.cells) {
    // A cell without a submission has the verdict "missing" or "unclear", which is also the key of the list
    // that it goes in.
    if (!cell.submission) json[cell.grade.verdict].push_back(gradebook.assignments()[problem].problem().name);
    json["grades"].push_back(cell_json(gradebook, problem++, cell));
  }
  return json;
}

// Lists the inputs that break submissions with full marks, or returns null if none were searched for.
Json hacks_json(const ReportData& report) {
  if (!report.hacks) return {};
  return array_of(report.hacks->hacks, [&](const ClassHack& hack) {
    return Json{{"problem", report.gradebook.assignments()[hack.problem].problem().name},
                {"input", hack.file.native()},
                {"answer", fs::path(hack.file).replace_extension(".ans").native()},
                {"unverified", hack.is_unverified},
                {"breaks", array_of(hack.broken, [](const auto& broken) {
                   return Json{{"contestant", broken.first}, {"verdict", code_of(broken.second)}};
                 })}};
  });
}

// Lists the similar pairs of all problems, or returns null if the submissions were not compared.
Json similarity_json(const ReportData& report) {
  const Gradebook& gradebook = report.gradebook;
  Json pairs = Json::array();
  for (const ProblemSimilarity& problem : report.similarity) {
    for (const SimilarPair& pair : problem.pairs) {
      const auto name_of = [&](size_t submission) {
        return gradebook.owner_of(gradebook.intake().submissions[submission].hand_in).contestant.name;
      };
      pairs.push_back({{"problem", gradebook.results.assignment_of(pair.first).problem().name},
                       {"first", name_of(pair.first)},
                       {"second", name_of(pair.second)},
                       {"similarity", pair.score}});
    }
  }
  return report.similarity.empty() ? Json() : pairs;
}

// Returns every member of the grades document except "submissions", which the callers add in different levels
// of detail.
Json all_but_submissions(const ReportData& report) {
  const Gradebook& gradebook = report.gradebook;
  const Intake& intake = gradebook.intake();
  Json unmatched = Json::array();
  for (const GradebookRow& row : gradebook.rows()) {
    if (!row.contestant.unmatched_reason.empty())
      unmatched.push_back({{"contestant", row.contestant.name}, {"reason", row.contestant.unmatched_reason}});
  }
  const size_t reused = gradebook.results.count(&Grade::reused);
  const auto assignment_json = [](const Assignment& assignment) {
    return Json{{"name", assignment.problem().name},          {"title", assignment.problem().title},
                {"limits", limits_json(assignment.limits())}, {"max_score", number(assignment.max_score())},
                {"tests", assignment.tests().size()},         {"notices", assignment.problem().notices}};
  };
  const auto skipped_json = [&](const Skipped& skipped) {
    return Json{
        {"file", skipped.file.display_path},
        {"contestant", skipped.hand_in ? Json(gradebook.owner_of(*skipped.hand_in).contestant.name) : Json()},
        {"reason", skipped.file.skip_reason}};
  };
  const auto change_json = [](const GradeChange& change) {
    return Json{{"contestant", change.key.first},
                {"problem", change.key.second},
                {"before", reported_json(change.before)},
                {"after", reported_json(change.after)}};
  };
  return {{"judged", intake.submissions.size() - reused},
          {"reused", reused},
          {"max_total", number(gradebook.maximum())},
          {"problems", array_of(gradebook.assignments(), assignment_json)},
          {"contestants", array_of(gradebook.rows(),
                                   [&](const GradebookRow& row) { return contestant_json(gradebook, row); })},
          {"unmatched", std::move(unmatched)},
          {"skipped", array_of(intake.skipped, skipped_json)},
          {"changes", array_of(gradebook.changes(), change_json)},
          {"hacks", hacks_json(report)},
          {"similarity", similarity_json(report)}};
}

}  // namespace

std::string grade_json(const ReportData& report) {
  Json json = all_but_submissions(report);
  Json& submissions = json["submissions"] = Json::array();
  for (const GradebookRow& row : report.gradebook.rows()) {
    for (const GradeCell& cell : row.cells) {
      if (cell.submission) submissions.push_back(submission_json(report.gradebook, row, cell));
    }
  }
  return document(json);
}

std::string history_json(const ClassHistory& history) {
  const auto run_json = [](const Store::GradingRun& run) {
    return Json{{"run", std::stoll(run.id)}, {"started_at", run.started_at}, {"command", run.command}};
  };
  const auto attempt_json = [](const ClassHistory::StoredHandIn& attempt) {
    return Json{{"run", std::stoll(attempt.run)},
                {"contestant", attempt.hand_in.name},
                {"late", attempt.hand_in.late},
                {"time", attempt.hand_in.time ? Json(to_text(*attempt.hand_in.time)) : Json()},
                {"files", array_of(attempt.hand_in.files,
                                   [](const SubmittedFile& file) { return file.display_path; })}};
  };
  const auto judged_json = [](const ClassHistory::Judged& judged) {
    return Json{{"run", judged.entry.run.empty() ? Json() : Json(std::stoll(judged.entry.run))},
                {"contestant", judged.entry.key.first},
                {"problem", judged.entry.key.second},
                {"judged_at", judged.entry.judged_at},
                {"files", judged.files},
                {"verdict", code_of(judged.verdict)},
                {"passed", judged.passed},
                {"tests", judged.tests}};
  };
  return document({{"runs", array_of(history.runs, run_json)},
                   {"hand_ins", array_of(history.attempts, attempt_json)},
                   {"judgements", array_of(history.judgements, judged_json)}});
}

void begin_grades_file(const ReportData& report, JsonWriter& writer) {
  writer.open_object()
      .add("format", kDocumentFormat)
      .add_members(all_but_submissions(report))
      .key("submissions")
      .open_array();
}

Json grades_file_entry(const Gradebook& gradebook, const GradebookRow& row, const GradeCell& cell,
                       const Judgement& result) {
  Json json = submission_json(gradebook, row, cell);
  json["message"] = result.message;
  json["groups"] = result.score ? array_of(result.groups, group_json) : Json::array();
  Json& tests = json["tests"] = array_of(result.tests, test_json);
  for (size_t index = 0; index < tests.size(); ++index) {
    // A test names its worker only if that differs from the worker of the whole submission.
    const std::string& worker = result.tests[index].worker;
    if (!worker.empty() && worker != gradebook.results.grade(*cell.submission).worker)
      tests[index]["worker"] = worker;
  }
  return json;
}

std::string gradescope_json(const Gradebook& gradebook) {
  const GradeCell& cell = gradebook.rows().front().cells.front();
  // A student who handed in nothing that can be graded gets a score of 0.
  Judgement result{.verdict = Verdict::skipped, .message = "Nothing was graded.", .score = 0};
  if (cell.submission) result = gradebook.results.judgement(*cell.submission);
  if (cell.grade.score) result.score = cell.grade.score;
  if (!cell.adjustments.empty()) result.notes.push_back(adjustments_text(cell));
  for (const Skipped& skipped : gradebook.intake().skipped) {
    if (!skipped.file.is_junk)
      result.notes.push_back(
          fmt::format("{} is not graded: {}", skipped.file.display_path, skipped.file.skip_reason));
  }
  return gradescope_json(gradebook.assignments().front().problem(), result);
}

}  // namespace judge
