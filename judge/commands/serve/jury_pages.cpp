// The jury's overview of the problems, the queue and the workers, and its buttons for reloading.

#include "judge/commands/serve/page.h"
#include "judge/commands/serve/submission_list.h"
#include "judge/core/support/text.h"

namespace judge::serve {
namespace {

Json problems_for_jury(const RequestContext& context) {
  Json rows = Json::array();
  for (size_t index = 0; const ProblemPointer& problem : context.site.problems.all()) {
    size_t outdated = 0;
    for (const auto& [version, count] : context.contest().versions_judged[index]) {
      if (version != context.site.judging.version_of(index)) outdated += count;
    }
    rows.push_back({{"id", problem->entry.id},
                    {"label", problem->entry.label},
                    {"rgb", problem->entry.rgb},
                    {"problem_title", problem->title},
                    {"tests", problem->assignment.tests().size()},
                    {"time_limit", to_text(problem->assignment.limits().time)},
                    {"warnings", problem->warnings},
                    {"outdated", outdated > 0 ? pluralize(outdated, "result") : ""}});
    ++index;
  }
  return rows;
}

Json workers_for_jury(const Site& site) {
  Json rows = Json::array();
  Strings local;
  for (const Language* language : site.languages.offered) local.push_back(language->id);
  for (WorkerInfo worker : site.service->workers()) {
    std::erase_if(worker.languages, [&](const std::string& id) { return !has_item(local, id); });
    rows.push_back({{"name", worker.name},
                    {"cores", worker.cores},
                    {"languages", join(worker.languages, ", ")},
                    {"error", worker.error}});
  }
  return rows;
}

Response jury_page(const RequestContext& context) {
  constexpr size_t kMaxWaitingShown = 20;
  Site& site = context.site;
  const contest::Contest& contest = site.contest;
  Json data{{"problems", problems_for_jury(context)},
            {"workers", workers_for_jury(site)},
            {"has_queue", site.options.has_queue},
            {"teams", contest.jury_board.ranking().places.size()},
            {"submissions", contest.submissions.size()},
            {"waiting", contest.unjudged().size()},
            {"trials", site.usage.open_custom_runs.size()},
            {"streams", site.usage.open_streams.size()},
            {"failed", contest.failed().empty() ? "" : pluralize(contest.failed().size(), "submission")},
            {"has_rejudge", contest.rejudge.state == contest::Rejudge::State::open},
            {"has_rows", !contest.unjudged().empty()}};
  for (const size_t id : contest.unjudged()) {
    if (data["rows"].size() == kMaxWaitingShown) break;
    data["rows"].push_back(submission_row(context, contest.submissions[id - 1]));
  }
  for (const Notices::Notice& notice : site.notices.latest())
    data["notices"].push_back({{"time", time_data(notice.time)}, {"text", notice.text}});
  if (const Course* course = site.current_course()) data["course_notices"] = course->notices();
  for (const char* name :
       {"index.html", "similarity.html", "gradebook.csv", "upload.csv", "feedback.zip", "grades.json"}) {
    if (contest.is_course && entry_exists(site.store.folder() / name)) data["reports"].push_back(name);
  }
  return page(context, "jury", "Jury", std::move(data));
}

// Loads a problem again from its files, on a background thread. If that fails, the old version stays in use.
Response reload_problem(const RequestContext& context) {
  const size_t index = visible_problem_index(context, context.path_parameters[0]);
  const auto require_no_rejudge = [context] {
    if (context.contest().rejudge.state == contest::Rejudge::State::open)
      throw HttpError(409, "a rejudge is open; apply or cancel it first");
  };
  require_no_rejudge();
  Site& site = context.site;
  return defer_response(
      context, site.background.jury_tasks, "", [&site, index, require_no_rejudge]() -> Continuation {
        const contest::ProblemEntry entry = site.problems.at(index)->entry;
        const ProblemPointer problem =
            serve_problem(site.evaluator, site.store, entry, contest::load_entry(entry));
        if (const auto& fault = problem->assignment.prepared().fault) throw UserError({entry.path}, *fault);
        return [&site, index, require_no_rejudge, problem] {
          require_no_rejudge();
          const bool is_same = site.problems.at(index)->assignment.fingerprint().whole ==
                               problem->assignment.fingerprint().whole;
          site.problems.replace(index, problem);
          site.contest.announce_change();
          site.evaluator.notify(problem->entry.id + (is_same
                                                         ? " is reloaded, and is judged as before"
                                                         : " is reloaded, and is judged differently now"));
          return redirect("/jury");
        };
      });
}

Response reload_policy(const RequestContext& context) {
  if (!context.site.course) not_found();
  context.site.course = std::make_shared<Course>(context.site);
  context.site.contest.announce_change();
  context.site.evaluator.notify("the policy is reloaded");
  return redirect("/jury");
}

}  // namespace

Routes jury_routes() {
  return {{"GET", "/jury", Access::analyst, jury_page},
          {"POST", "/jury/problems/{}/reload", Access::judge, reload_problem},
          {"POST", "/jury/policy", Access::judge, reload_policy}};
}

}  // namespace judge::serve
