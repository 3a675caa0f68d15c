// The home page with its list of problems, and a problem's page with its statement and editor.

#include "judge/commands/serve/page.h"
#include "judge/commands/serve/sessions.h"
#include "judge/commands/serve/submission_list.h"
#include "judge/commands/serve/submit.h"
#include "judge/core/support/text.h"
#include "judge/render/judgement_text.h"

namespace judge::serve {
namespace {

std::string deadline_text(const RequestContext& context, size_t problem) {
  const Course* course = context.site.current_course();
  const std::optional<DateTime> deadline =
      course != nullptr ? course->deadline(context.viewer.team, problem) : std::nullopt;
  return deadline ? to_text(*deadline) : "";
}

// Returns the CSS class of the badge for a score.
const char* score_badge_class(double score, double max_score) {
  if (score >= max_score) return "AC";
  return score > 0 ? "partial" : "WA";
}

// Returns the viewer's result on a problem as data for the template `verdict`, or null if there is none.
Json viewer_result_data(const RequestContext& context, size_t problem) {
  const contest::TeamEntry* team = context.viewer.team;
  if (team == nullptr) return nullptr;
  const contest::ScoreboardCell cell = context.contest().unfrozen_cell(*team, problem);
  const double max_score = context.site.problems.at(problem)->assignment.max_score();
  const Course* course = context.site.current_course();
  std::optional<double> score =
      course != nullptr ? course->score(context.site, *team, problem) : std::nullopt;
  if (course == nullptr && context.contest().settings.is_scored && cell.judged > 0) score = cell.score;
  if (score) return {{"code", score_badge_class(*score, max_score)}, {"words", out_of(*score, max_score)}};
  if (cell.is_solved && course == nullptr) return {{"code", "AC"}, {"words", "solved"}};
  if (cell.pending > 0) return verdict_data(context, nullptr);
  return cell.judged > 0 ? Json{{"code", "WA"}, {"words", "not solved"}} : Json();
}

Response home_page(const RequestContext& context) {
  const contest::Contest& contest = context.contest();
  const contest::Settings& settings = contest.settings;
  Json data{{"heading", settings.formal_name.empty() ? settings.name : settings.formal_name},
            {"has_started", contest.state.started.has_value()},
            {"has_ended", contest.state.ended.has_value()},
            {"has_scoreboard", context.viewer.sees_scoreboard()},
            {"sees_problems", context.viewer.sees_problems()},
            {"warning", contest.rules.warning},
            {"lacks_admin", !context.site.sign_in.setup_token.empty()}};
  if (settings.duration) {
    data["length"] = contest::clock_text(*settings.duration);
    data["penalty"] = settings.penalty;
    if (settings.start) data["start"] = time_data(*settings.start);
    if (settings.freeze > contest::Milliseconds()) data["freeze"] = contest::clock_text(settings.freeze);
  }
  if (context.site.course) data["takes_best"] = context.site.course->policy().best_attempt_counts;
  for (size_t index = 0; index < contest.problems.size() && context.viewer.sees_problems(); ++index) {
    const ProblemPointer problem = context.site.problems.at(index);
    data["problems"].push_back(
        {{"id", problem->entry.id},
         {"label", problem->entry.label},
         {"rgb", problem->entry.rgb},
         {"problem_title", problem->title},
         {"limits",
          to_text(problem->assignment.limits().time) + ", " + to_text(problem->assignment.limits().memory)},
         {"deadline", deadline_text(context, index)},
         {"solvers",
          context.viewer.sees_scoreboard() ? context.viewer.scoreboard().ranking().solvers[index] : 0},
         {"verdict", viewer_result_data(context, index)}});
  }
  constexpr size_t kMaxAnnouncements = 3;
  for (size_t left = contest.clarifications.size();
       left > 0 && data["announcements"].size() < kMaxAnnouncements; --left) {
    const contest::Clarification& clarification = contest.clarifications[left - 1];
    if (clarification.from.empty() && clarification.to.empty() && clarification.reply_to == 0 &&
        context.viewer.sees(clarification))
      data["announcements"].push_back(
          {{"text", clarification.text}, {"time", time_data(clarification.time)}});
  }
  return page(context, "home", "Problems", std::move(data));
}

Response problem_page(const RequestContext& context) {
  constexpr size_t kMaxRecentSubmissions = 5;
  if (context.viewer.account == nullptr &&
      (context.contest().is_course || !context.contest().rules.is_public))
    return ask_to_sign_in(context);
  const size_t index = visible_problem_index(context, context.path_parameters[0]);
  const ProblemPointer problem = context.site.problems.at(index);
  Json data{{"id", problem->entry.id},
            {"statement", context.request.header("x-refresh").empty() ? problem->statement : ""},
            {"version", problem->statement_version},
            {"has_math", contains(problem->statement, "<x-equation")},
            {"handouts", Json::array()},
            {"deadline", deadline_text(context, index)},
            {"takes_outputs", problem->problem().is_output_only()},
            {"largest", problem->max_submission_size().bytes},
            {"has_examples", std::ranges::any_of(problem->assignment.tests(), &TestCase::is_example)},
            {"has_ended", context.contest().state.ended.has_value()},
            {"takes_input", problem->problem().communication() == nullptr},
            {"is_dialogue", problem->problem().is_conversation()},
            {"rows", Json::array()}};
  for (const auto& handout : problem->handouts)
    data["handouts"].push_back({{"name", handout.first}, {"path", http::url_encoded(handout.first)}});
  for (const Language* language : context.site.languages.offered) {
    if (!problem->problem().needs_grader || included_with(problem->problem(), *language) != nullptr)
      data["languages"].push_back(
          {{"value", language->id}, {"text", language->name}, {"endings", join(language->extensions, " ")}});
  }
  const std::vector<size_t> none;
  const std::vector<size_t>& submission_ids =
      context.viewer.team != nullptr ? context.viewer.team->submissions : none;
  for (auto id = submission_ids.rbegin();
       id != submission_ids.rend() && data["rows"].size() < kMaxRecentSubmissions; ++id) {
    const contest::SubmissionEntry& submission = context.contest().submissions[*id - 1];
    if (submission.problem_index == index) data["rows"].push_back(submission_row(context, submission));
  }
  data["has_rows"] = !data["rows"].empty();
  return page(context, "problem", problem->entry.label + ". " + problem->title, std::move(data));
}

Response handout(const RequestContext& context) {
  const ProblemPointer problem =
      context.site.problems.at(visible_problem_index(context, context.path_parameters[0]));
  const auto found = problem->handouts.find(context.path_parameters[1]);
  if (found == problem->handouts.end()) not_found();
  return found->first.ends_with(".pdf") ? Response{.type = "application/pdf", .body = found->second}
                                        : download(found->first, found->second);
}

Response submit_form(const RequestContext& context) {
  const size_t problem = visible_problem_index(context, context.path_parameters[0]);
  const Submission program = program_in_form(context, problem);
  const size_t id =
      submit(context, {.team = ensure_own_team(context).id, .time = arrival_time(context)}, problem, program)
          .id;
  return redirect("/submissions/" + std::to_string(id));
}

}  // namespace

Routes problem_routes() {
  return {{"GET", "/", Access::anyone, home_page},
          {"GET", "/problems/{}", Access::anyone, problem_page},
          {"GET", "/problems/{}/files/{}", Access::anyone, handout},
          {"POST", "/problems/{}/submit", Access::signed_in, submit_form, kMaxSubmissionBodySize}};
}

}  // namespace judge::serve
