// The list of problems, and a problem with its editor.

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

// How the viewer stands on it.
Json own_standing(const RequestContext& context, size_t problem) {
  const contest::TeamEntry* team = context.viewer.team;
  if (team == nullptr) return nullptr;
  const contest::ScoreboardCell cell = context.contest().own_cell(*team, problem);
  const double most = context.site.problems.at(problem)->assignment.max_score();
  const Course* course = context.site.current_course();
  std::optional<double> score =
      course != nullptr ? course->score(context.site, *team, problem) : std::nullopt;
  if (course == nullptr && context.contest().settings.is_scored && cell.judged > 0) score = cell.score;
  if (score)
    return {{"code", *score >= most ? "AC" : *score > 0 ? "partial" : "WA"}, {"words", out_of(*score, most)}};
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
  if (context.site.course) data["takes_best"] = context.site.course->policy().takes_best;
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
         {"verdict", own_standing(context, index)}});
  }
  constexpr size_t kAnnouncements = 3;
  for (size_t left = contest.clarifications.size(); left > 0 && data["announcements"].size() < kAnnouncements;
       --left) {
    const contest::Clarification& each = contest.clarifications[left - 1];
    if (each.from.empty() && each.to.empty() && each.reply_to == 0 && context.viewer.sees(each))
      data["announcements"].push_back({{"text", each.text}, {"time", time_data(each.time)}});
  }
  return page(context, "home", "Problems", std::move(data));
}

Response problem_page(const RequestContext& context) {
  constexpr size_t kLatest = 5;
  if (context.viewer.account == nullptr &&
      (context.contest().is_course || !context.contest().rules.is_public))
    return ask_to_sign_in(context);
  const size_t index = problem_named(context, context.path_parameters[0]);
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
  const std::vector<size_t>& own = context.viewer.team != nullptr ? context.viewer.team->submissions : none;
  for (auto id = own.rbegin(); id != own.rend() && data["rows"].size() < kLatest; ++id) {
    const contest::SubmissionEntry& submission = context.contest().submissions[*id - 1];
    if (submission.problem_index == index) data["rows"].push_back(submission_row(context, submission));
  }
  data["has_rows"] = !data["rows"].empty();
  return page(context, "problem", problem->entry.label + ". " + problem->title, std::move(data));
}

Response handout(const RequestContext& context) {
  const ProblemPointer problem = context.site.problems.at(problem_named(context, context.path_parameters[0]));
  const auto found = problem->handouts.find(context.path_parameters[1]);
  if (found == problem->handouts.end()) not_found();
  return found->first.ends_with(".pdf") ? Response{.type = "application/pdf", .body = found->second}
                                        : download(found->first, found->second);
}

Response submit_form(const RequestContext& context) {
  const size_t problem = problem_named(context, context.path_parameters[0]);
  const Submission program = program_in_form(context, problem);
  const size_t id =
      submit(context, {.team = own_team(context).id, .time = arrival_of(context)}, problem, program).id;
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
