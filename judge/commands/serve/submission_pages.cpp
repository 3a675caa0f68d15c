// The list of submissions, and one with its tests and its source.

#include <fmt/core.h>

#include "judge/commands/grade/counterexamples.h"
#include "judge/commands/serve/custom_runs.h"
#include "judge/commands/serve/page.h"
#include "judge/commands/serve/stored_submission.h"
#include "judge/commands/serve/submission_list.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/disclosure.h"
#include "judge/render/html/excerpts.h"
#include "judge/render/html/judgement.h"
#include "judge/render/html/page.h"
#include "judge/render/judgement_text.h"

namespace judge::serve {
namespace {

Response submissions_page(const RequestContext& context) {
  constexpr size_t kEachPage = 50;
  const contest::Contest& contest = context.contest();
  const SubmissionFilter filter(context, [&](const char* name) { return context.request.parameter(name); });
  const size_t before = number_in(context.request.parameter("before"));
  Json data{{"filter", filter.data()},
            {"query", filter.query()},
            {"rows", Json::array()},
            {"is_older", before > 0}};
  for (size_t id = before > 0 ? before : SIZE_MAX; (id = filter.latest_before(id)) > 0;) {
    if (data["rows"].size() == kEachPage) {
      data["before"] = id + 1;
      break;
    }
    data["rows"].push_back(submission_row(context, contest.submissions[id - 1]));
  }
  data["has_rows"] = !data["rows"].empty();
  return page(context, "submissions", "Submissions", std::move(data));
}

// As far as it has come, or as it went on tests that have changed since.
Json tiles_of(const RequestContext& context, const std::vector<TestResult>& runs, size_t count) {
  Json tiles = Json::array();
  for (size_t index = 0; index < count; ++index) {
    Json& tile = tiles.emplace_back(Json{{"number", index + 1}, {"code", "pending"}, {"shown", ""}});
    if (index >= runs.size()) continue;
    tile["code"] = tile["shown"] =
        code_of(context.contest().rules.judgement_types.reported_as(runs[index].verdict));
    if (runs[index].verdict != Verdict::skipped)
      tile["milliseconds"] = context.viewer.shown_milliseconds(runs[index].usage.cpu);
  }
  return tiles;
}

void add_judgement(const RequestContext& context, const contest::SubmissionEntry& submission,
                   const contest::ResultEvent& result, Json& data) {
  const ProblemPointer problem = context.site.problems.at(submission.problem_index);
  const Assignment& assignment = problem->assignment;
  if (context.viewer.sees_hidden_tests()) data["fault"] = result.fault;
  if (result.stored.empty() ||
      (result.verdict == Verdict::judge_error && !context.viewer.sees_hidden_tests()))
    return;
  const Judgement stored = context.site.store.judgement(result.stored);
  std::optional<Judgement> judgement =
      result.version == context.site.judging.version_of(submission.problem_index) ||
              result.verdict == Verdict::compile_error
          ? assignment.summarized(stored)
          : std::nullopt;
  if (judgement) {
    if (!context.viewer.sees_hidden_tests()) {
      judgement = disclosed(assignment.problem(), std::move(*judgement));
      const contest::JudgementTypes& types = context.contest().rules.judgement_types;
      judgement->verdict = types.reported_as(judgement->verdict);
      for (TestResult& test : judgement->tests) test.verdict = types.reported_as(test.verdict);
    }
    data["judgement"] = judgement_data(assignment.prepared(), *judgement,
                                       !context.site.judging.stops_at_failure(submission.problem_index));
  } else {
    data["is_outdated"] = true;
    data["tiles"] = tiles_of(context, stored.tests, stored.tests.size());
    if (const TestResult* failure = stored.first_failure();
        failure != nullptr && failure->evidence && context.viewer.sees_hidden_tests())
      data["old_failure"] = failure_data("The first failure", *failure, stored.as_class);
  }
  if (context.viewer.sees_hidden_tests()) data["worker"] = stored.worker;
  if (!may_see_counterexample(context, submission)) return;
  const std::optional<Judgement> found =
      context.site.store.counterexample(counterexample_key(assignment, stored.sources_key));
  if (found && !found->tests.empty())
    data["counterexample"] = counterexample_data(assignment.problem(), found->tests.front(), stored.as_class);
  data["may_search"] = !found;
  data["found_nothing"] = found && found->tests.empty();
}

// For the jury, the lines that the team's last attempt did not have are marked.
void add_sources(const RequestContext& context, const contest::SubmissionEntry& submission, Json& data) {
  const Site& site = context.site;
  std::set<std::string, std::less<>> known;
  const contest::SubmissionEntry* earlier = nullptr;
  for (const size_t id : site.contest.teams[submission.team_index].submissions) {
    const contest::SubmissionEntry& other = site.contest.submissions[id - 1];
    if (id < submission.id && other.problem == submission.problem && context.viewer.sees_hidden_tests())
      earlier = &other;
  }
  size_t room = kMaxProgramSize.bytes;
  const auto text_of = [&](const std::pair<std::string, std::string>& file) {
    std::string text = truncated(decode_text(site.store.contents(file.second, file.first)), room);
    room -= std::min(room, text.size());
    return text;
  };
  if (earlier != nullptr) {
    data["earlier"] = earlier->id;
    for (const auto& file : earlier->files) {
      const std::string text = text_of(file);
      for (const std::string_view line : split_lines(text)) known.emplace(trim(line));
    }
    room = kMaxProgramSize.bytes;
  }
  constexpr size_t kMaxLines = 5000;
  size_t lines_left = kMaxLines;
  for (const auto& file : submission.files) {
    const std::string text = text_of(file);
    Json lines = Json::array();
    for (size_t number = 1; const std::string_view line : split_lines(text)) {
      if (lines_left == 0) break;
      --lines_left;
      const bool is_new = earlier != nullptr && !known.contains(trim(line));
      lines.push_back({{"n", number++}, {"kind", is_new ? "AC" : ""}, {"start", line}});
    }
    data["files"].push_back(
        {{"name", file.first}, {"number", data["files"].size() + 1}, {"lines", std::move(lines)}});
  }
  data["is_cut"] = lines_left == 0 || room == 0;
}

Response submission_page(const RequestContext& context) {
  const contest::SubmissionEntry& submission = submission_named(context, context.path_parameters[0]);
  Json data = submission_row(context, submission);
  const contest::ResultEvent* result = submission.result;
  if (const auto& rejudged = context.contest().rejudged; context.viewer.sees_hidden_tests() &&
                                                         !context.request.parameter("rejudged").empty() &&
                                                         rejudged.contains(submission.id)) {
    result = &rejudged.at(submission.id);
    data.update({{"is_preview", true}, {"verdict", verdict_data(context, result)}, {"score", nullptr}});
  }
  if (result != nullptr) {
    data["has_failed"] = result->verdict == Verdict::judge_error;
    add_judgement(context, submission, *result, data);
  } else if (submission.progress) {
    data["tiles"] = tiles_of(context, *submission.progress,
                             context.site.problems.at(submission.problem_index)->assignment.tests().size());
  }
  data["is_waiting"] = result == nullptr && !submission.progress;
  data["has_tiles"] = data.contains("tiles");
  if (const Course* course = context.site.current_course()) {
    const GradedAttempt attempt = course->attempt(context.site, submission);
    data["is_late"] = attempt.is_late;
    if (attempt.score) data["score"] = score_text(*attempt.score);
    for (const Adjustment& each : attempt.adjustments)
      data["adjustments"].push_back({{"points", score_text(each.points)}, {"reason", each.reason}});
  }
  // They do not change.
  if (context.request.header("x-refresh").empty()) add_sources(context, submission, data);
  return page(context, "submission", fmt::format("Submission {}", submission.id), std::move(data));
}

Response submitted_file(const RequestContext& context) {
  const contest::SubmissionEntry& submission = submission_named(context, context.path_parameters[0]);
  const size_t index = number_in(context.path_parameters[1]) - 1;
  if (index >= submission.files.size()) not_found();
  const auto& [name, hash] = submission.files[index];
  return download(fs::path(name).filename(), context.site.store.contents(hash, name));
}

// Where DOMjudge's client says that it is.
Response as_in_domjudge(const RequestContext& context) {
  return redirect("/submissions/" + std::to_string(number_in(context.path_parameters[0])));
}

}  // namespace

Routes submission_routes() {
  return {{"GET", "/submissions", Access::signed_in, submissions_page},
          {"GET", "/submissions/{}", Access::signed_in, submission_page},
          {"GET", "/submissions/{}/files/{}", Access::signed_in, submitted_file},
          {"GET", "/team/submission/{}", Access::anyone, as_in_domjudge}};
}

}  // namespace judge::serve
