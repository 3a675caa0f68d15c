// The jury's downloads: a backup, the standings as static pages, and a course's reports.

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

// Copies the store's database on a background thread, and streams the copy. The open descriptor keeps the
// copy readable after its temporary folder is removed.
Response backup(const RequestContext& context) {
  return defer_response(
      context, context.site.background.jury_tasks, "", [&site = context.site]() -> Continuation {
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

// Sends a zip with the jury's standings and the statements, as pages that need no server.
Response static_standings(const RequestContext& context) {
  const contest::Contest& contest = context.contest();
  const contest::Settings& settings = contest.settings;
  const std::string& title = settings.formal_name.empty() ? settings.name : settings.formal_name;
  Json data{{"contest", title},
            {"is_final", contest.state.ended && contest.unjudged().empty() && contest.failed().empty()},
            {"time", time_data(contest.now)},
            {"table", scoreboard_markup(context, 0, context.viewer.scoreboard().ranking().places.size(),
                                        TeamLinks::none)}};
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
  std::ranges::copy_if(
      site.contest.submissions, std::back_inserter(submissions),
      [&](const contest::SubmissionEntry& submission) { return site.contest.counts(submission); });
  for (const contest::SubmissionEntry& submission : submissions) {
    if (submission.result != nullptr &&
        submission.result->version != site.judging.version_of(submission.problem_index))
      throw HttpError(
          409, "some results are from before a change to " + submission.problem + "; rejudge them first");
  }
  return defer_response(
      context, site.background.jury_tasks, "", [&site, course = site.course, submissions]() -> Continuation {
        course->write_gradebook(site, submissions);
        site.evaluator.notify("the gradebook has been written to " + site.store.folder().native());
        return [] { return redirect("/jury"); };
      });
}

// Sends one of the reports in the store's folder. No other file there can be fetched.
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
  // Each report has its own Content-Security-Policy in a meta tag. This header replaces the site's default
  // policy, which would block the report's inline script.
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
