#include "judge/commands/serve/site.h"

#include <fmt/core.h>

#include <csignal>

#include "judge/commands/grade/grade_reports.h"
#include "judge/commands/serve/contest/passwords.h"
#include "judge/commands/serve/router.h"
#include "judge/commands/serve/stored_submission.h"

namespace judge::serve {
namespace {

EvaluatorOptions evaluator_options(Site& site) {
  EvaluatorOptions options = site.options.evaluator;
  if (options.tier == Tier::none)
    throw UserError({"--isolation"}, "a server runs other people's programs, so it needs a sandbox");
  options.notify = [&site](const std::string& text) {
    if (site.notices.add(text)) site.options.evaluator.notify(text);
  };
  options.progress = [&site](std::string_view activity, size_t done, size_t total) {
    if (!site.is_ready) site.options.evaluator.progress(activity, done, total);
  };
  return options;
}

// Returns `folder`, after creating it with access for its owner only if it does not exist.
fs::path private_folder(const fs::path& folder) {
  if (entry_exists(folder)) return folder;
  create_folder(folder);
  fs::permissions(folder, fs::perms::owner_all);
  return folder;
}

// Returns the paths that no solution may see, besides the problems' own files.
std::vector<fs::path> secret_paths(const ServeOptions& options, const contest::ContestPackage& package) {
  std::vector<fs::path> paths = options.secrets;
  paths.push_back(options.data);
  if (!options.folder.empty()) paths.push_back(options.folder);
  if (package.unpacked) paths.push_back(package.unpacked->path());
  return paths;
}

// Returns a stored result's version in the form that this release uses. It is called while the journal is
// replayed, so the Site is only partly built: it has its problems, and the contest has the earlier events.
std::string version_of_stored(const Site& site, const contest::ResultEvent& result) {
  // A result for an unknown submission is left as it is, for Contest::apply() to reject.
  if (result.submission == 0 || result.submission > site.contest.submissions.size()) return result.version;
  const contest::SubmissionEntry& submission = site.contest.submissions[result.submission - 1];
  if (submission.problem_index == SIZE_MAX) return result.version;
  return current_version(site.store, site.evaluator.languages,
                         site.problems.at(submission.problem_index)->assignment, submission, result);
}

}  // namespace

Site::Site(ServeOptions serve_options)
    : options(std::move(serve_options)),
      package(contest::load_contest_package(options.folder)),
      evaluator(evaluator_options(*this)),
      store(private_folder(options.data), kReportNames),
      hidden_folders(evaluator.hide(secret_paths(options, package))),
      problems(evaluator, store, package, options),
      contest(problems.ids(), !package.policy.empty(), package.rules),
      events(
          contest, store, package,
          [this](const contest::ResultEvent& result) { return version_of_stored(*this, result); },
          [this](const std::string& message) { evaluator.notify(message); }),
      log(contest),
      languages(evaluator, package, contest, problems),
      sign_in{"judge-" + store.id().substr(0, 8), contest::new_token()},
      server(options.http, handlers_for(*this)),
      service(options.make_service(evaluator, [this] { return store.id(); })),
      judging({evaluator, store, problems, contest, events, *service, server}) {
  for (const std::string& notice : package.notices) evaluator.notify(notice);
  if (contest.is_course) course = std::make_shared<Course>(*this);
  if (std::ranges::none_of(contest.accounts, [](const auto& entry) {
        return entry.second.role == contest::Role::admin && !entry.second.password.empty();
      }))
    sign_in.setup_token = contest::new_token();
  contest.on_change = [this](contest::ContestChange change) {
    log.note(change);
    server.wake_streams();
  };
  contest.announce_change();
  events.on_recorded = [this] { server.wake_streams(); };
  judging.resume();
}

const Course* Site::current_course() {
  try {
    if (course && !course->is_current(*this)) course = std::make_shared<Course>(*this);
  } catch (const UserError& error) {
    evaluator.notify(error.what());
  }
  return course.get();
}

void serve(ServeOptions options, const std::function<void(uint16_t, const std::string&)>& on_ready) {
  constexpr unsigned kMaxConnections = 10'000;
  options.http.max_connections = kMaxConnections;
  // With SIGXFSZ caught, exceeding a file size limit is a write error, like a full disk. The signal is
  // handled and not ignored, because child processes would inherit an ignored signal.
  std::signal(SIGXFSZ, [](int) {});
  Site site(std::move(options));
  site.is_ready = true;
  on_ready(site.server.port(),
           site.sign_in.setup_token.empty() ? "" : "/setup?token=" + site.sign_in.setup_token);
  site.server.run();
}

}  // namespace judge::serve
