// What the jury takes away: a backup, the standings as static pages, and a course's reports.

#include <fcntl.h>

#include "judge/commands/grade/grade_reports.h"
#include "judge/commands/serve/api_objects.h"
#include "judge/commands/serve/page.h"
#include "judge/commands/serve/scoreboard_page.h"
#include "judge/core/support/archive.h"
#include "judge/core/support/text.h"
#include "judge/render/html/page.h"
#include "judge/statement/statement_text.h"

namespace judge::serve {
namespace {

Response backup(const RequestContext& context) {
  return defer_response(context, context.site.background.jury_tasks, "", [&site = context.site]() -> Finish {
    const auto folder = site.evaluator.workspace.new_folder("backup", Workspace::Access::judge_only);
    const fs::path file = folder->path() / kStoreFile;
    site.store.back_up(file);
    const auto opened =
        std::make_shared<Fd>(check(::open(file.c_str(), O_RDONLY | O_CLOEXEC), "cannot read the backup"));
    Response response = download(kStoreFile, {});
    response.stream = [opened] {
      std::optional<std::string> piece = read_up_to(opened->get(), kib(256).bytes);
      return piece == "" ? std::nullopt : piece;
    };
    return [response] { return response; };
  });
}

Response static_standings(const RequestContext& context) {
  const contest::Contest& contest = context.contest();
  const contest::Settings& settings = contest.settings;
  const std::string& title = settings.formal_name.empty() ? settings.name : settings.formal_name;
  Json data{
      {"contest", title},
      {"is_final", contest.state.ended && contest.unjudged().empty() && contest.failed().empty()},
      {"time", time_data(contest.now)},
      {"table", scoreboard_markup(context, 0, context.viewer.scoreboard().ranking().places.size(), false)}};
  BlobSet files{{"scoreboard.json", scoreboard_text(context)}};
  for (const ProblemPointer& problem : context.site.problems.all()) {
    data["problems"].push_back(
        {{"id", problem->entry.id}, {"label", problem->entry.label}, {"problem_title", problem->title}});
    files["problems/" + problem->entry.id + ".html"] = statement_page(problem->title, problem->statement);
  }
  files["index.html"] = standalone_page("static_standings", title, data, "", read_asset("site.css"));
  const auto scratch =
      context.site.evaluator.workspace.new_folder("standings", Workspace::Access::judge_only);
  return download(settings.id + "-standings.zip", zip_of(files, scratch->path()));
}

Response write_gradebook(const RequestContext& context) {
  Site& site = context.site;
  if (!site.course) not_found();
  site.course = std::make_shared<Course>(site);
  std::vector<contest::SubmissionEntry> submissions;
  std::ranges::copy_if(site.contest.submissions, std::back_inserter(submissions),
                       [&](const contest::SubmissionEntry& each) { return site.contest.counts(each); });
  for (const contest::SubmissionEntry& each : submissions) {
    if (each.result != nullptr && each.result->version != site.judging.version_of(each.problem_index))
      throw HttpError(409,
                      "some results are from before a change to " + each.problem + "; first rejudge them");
  }
  return defer_response(
      context, site.background.jury_tasks, "", [&site, course = site.course, submissions]() -> Finish {
        course->write_gradebook(site, submissions);
        site.evaluator.notify("the gradebook is written, in " + site.store.folder().native());
        return [] { return redirect("/jury"); };
      });
}

Response report_file(const RequestContext& context) {
  const std::string& name = context.path_parameters[0];
  const bool is_feedback = is_below(context.request.path, "/jury/reports/feedback");
  const fs::path file = context.site.store.folder() / (is_feedback ? "feedback" : "") / name;
  if (!is_plain_name(name) || !fs::is_regular_file(file) ||
      !(is_feedback || has_item(kReportNames, name) ||
        has_item({"similarity.html", "upload.csv", "feedback.zip"}, name)))
    not_found();
  const Blob bytes = map_file(file, kMaxArchiveSize);
  if (!name.ends_with(".html")) return download(name, bytes);
  // Each has a policy of its own in it.
  Response response = html_response(bytes);
  response.headers.emplace_back("Content-Security-Policy", "frame-ancestors 'none'");
  return response;
}

}  // namespace

Routes export_routes() {
  return {{"GET", "/jury/backup", Access::admin, backup},
          {"GET", "/jury/standings", Access::analyst, static_standings},
          {"POST", "/jury/gradebook", Access::judge, write_gradebook},
          {"GET", "/jury/reports/{}", Access::judge, report_file},
          {"GET", "/jury/reports/feedback/{}", Access::judge, report_file}};
}

}  // namespace judge::serve
