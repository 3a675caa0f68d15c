#include "judge/serve/site.h"

#include <fmt/core.h>

#include <csignal>

#include "judge/contest/journal.h"
#include "judge/contest/passwords.h"
#include "judge/contest/settings.h"
#include "judge/grade/class_seed.h"
#include "judge/report/grade_reports.h"
#include "judge/serve/router.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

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

fs::path private_folder(const fs::path& folder) {
  if (is_there(folder)) return folder;
  create_folder(folder);
  fs::permissions(folder, fs::perms::owner_all);
  return folder;
}

Words ids_of(const std::vector<ProblemPointer>& problems) {
  Words ids;
  for (const ProblemPointer& each : problems) ids.push_back(each->entry.id);
  return ids;
}

}  // namespace

Site::Site(ServeOptions given)
    : options(std::move(given)),
      package(contest::load_contest_package(options.folder)),
      evaluator(evaluator_options(*this)),
      store(private_folder(options.data), kReportNames),
      problems_(load_problems()),
      contest(ids_of(problems_), !package.policy.empty(), package.rules),
      log(contest),
      instance(contest::new_token()),
      cookie_name("judge-" + store.id().substr(0, 8)),
      server(options.http, handlers_for(*this)),
      trials(evaluator.cores.count()) {
  for (const std::string& notice : package.notices) evaluator.notify(notice);
  replay_journal();
  find_languages();
  if (contest.is_course) course = std::make_shared<Course>(*this);
  if (std::ranges::none_of(contest.accounts, [](const auto& entry) {
        return entry.second.role == contest::Role::admin && !entry.second.password.empty();
      }))
    setup_token = contest::new_token();
  contest.on_change = [this](contest::Change change) {
    log.note(change);
    server.wake_streams();
  };
  contest.announce_change();
  judging.emplace(*this, options.find_workers ? options.find_workers(evaluator, store.id()) : nullptr);
}

std::vector<ProblemPointer> Site::load_problems() {
  for (const fs::path& path : options.secrets) hidden_.push_back(evaluator.hide({path}));
  hidden_.push_back(evaluator.hide({options.data}));
  if (!options.folder.empty()) hidden_.push_back(evaluator.hide({options.folder}));
  if (package.unpacked) hidden_.push_back(evaluator.hide({package.unpacked->path()}));
  std::vector<ProblemPointer> served;
  for (contest::ProblemEntry entry : package.problems) {
    Problem problem = contest::load_entry(entry);
    if (problem.is_game() && !package.lists_problems) continue;
    // One that is left out takes no label.
    if (!package.lists_problems) entry.label = package.problems[served.size()].label;
    if (options.wants_new_tests)
      problem = with_new_tests(std::move(problem), store, options.evaluator.notify);
    served.push_back(serve_problem(evaluator, store, entry, std::move(problem)));
    for (const std::string& warning : served.back()->warnings)
      options.evaluator.notify(entry.id + ": " + warning);
  }
  if (served.empty()) throw UserError({options.folder}, "it has no problem that is judged alone");
  return served;
}

void Site::replay_journal() {
  contest.advance(contest::current_time());
  for (const contest::Organization& each : package.organizations) contest.apply(each);
  for (const contest::Team& each : package.teams) contest.apply(each);
  for (const contest::Account& each : package.accounts) contest.apply(each);
  bool has_settings = false;
  store.replay([&](const std::string& type, const std::string& text) {
    try {
      contest::Event event = contest::decode_event(type, text);
      has_settings = has_settings || std::holds_alternative<contest::Settings>(event);
      contest.apply(std::move(event));
    } catch (const JudgeError& error) {
      throw UserError({store.folder() / kStoreFile}, error.what());
    }
  });
  if (!has_settings)
    record_all(
        {contest::Milestones{.opened = contest.now, .cookie_key = contest::new_token()}, package.settings});
  if (contest::Milestones with_key = contest.milestones; !with_key.cookie_key) {
    with_key.cookie_key = contest::new_token();
    record(with_key);
  }
  // Of each setting, whichever was changed last holds: the file, or the jury's page.
  if (contest::Settings edited = contest.settings; edited.file != package.settings.file) {
    contest::take_edits(edited, package.settings_file);
    change_settings(edited);
  }
  const auto lost =
      std::ranges::count(contest.submissions, SIZE_MAX, &contest::SubmissionEntry::problem_index);
  if (lost > 0)
    evaluator.notify(counted(static_cast<size_t>(lost), "submission") +
                     " for problems that are no longer served: they are kept, and do not count");
}

void Site::find_languages() {
  for (const contest::ListedLanguage& listed : package.languages) {
    const Language* language = listed.find_in(evaluator.languages);
    if (language == nullptr) {
      evaluator.notify(listed.where.text() + ": the judge has no language " +
                       quote(listed.id.empty() ? listed.name : listed.id));
      continue;
    }
    listed_as.emplace(language->id, listed);
    if (languages_used.insert(language->id).second) languages.push_back(language);
  }
  for (const Language& language : evaluator.languages.languages) {
    if (language.internal || !package.languages.empty()) continue;
    try {
      evaluator.builder.toolchain(language);
      languages.push_back(&language);
      languages_used.insert(language.id);
    } catch (const MissingToolchain&) {
      // It is not offered.
    }
  }
  if (languages.empty()) throw UserError("there is no language to submit in; see 'judge doctor'");
  for (const contest::Submission& each : contest.submissions) languages_used.insert(each.language);
  for (const ProblemPointer& each : problems_) {
    if (each->problem().is_output_only()) languages_used.insert(kOutputs);
  }
}

std::string Site::api_language(const std::string& id) const {
  const auto listed = listed_as.lower_bound(id);
  if (listed_as.contains(id) && listed->second.id != id && contest::is_api_id(listed->second.id))
    return listed->second.id;
  return id == "python" ? "python3" : id;
}

void Site::record_all(std::vector<contest::Event> events, const FileSet& contents) {
  std::vector<std::pair<std::string, std::string>> records;
  std::ranges::transform(events, std::back_inserter(records), contest::encode);
  store.append(records, contents);
  for (contest::Event& event : events) contest.apply(std::move(event));
  server.wake_streams();
}

void Site::change_settings(contest::Settings settings) {
  const contest::Settings& old = contest.settings;
  if (contest.state.is_frozen() && settings.start == old.start && settings.freeze == old.freeze &&
      settings.duration > old.duration)
    settings.freeze += *settings.duration - *old.duration;
  const auto count = [&] {
    return std::ranges::count_if(contest.submissions,
                                 [&](const contest::SubmissionEntry& each) { return contest.counts(each); });
  };
  const auto before = count();
  settings.changed = contest.now;
  record(std::move(settings));
  if (const auto more = count() - before; more != 0)
    evaluator.notify(fmt::format("with the new times, the standings have {} {}",
                                 counted(static_cast<size_t>(std::abs(more)), "submission"),
                                 more > 0 ? "more" : "fewer"));
}

ProblemPointer Site::problem(size_t index) const {
  const std::scoped_lock lock(problems_mutex_);
  return problems_.at(index);
}

std::vector<ProblemPointer> Site::problems() const {
  const std::scoped_lock lock(problems_mutex_);
  return problems_;
}

void Site::replace_problem(size_t index, ProblemPointer problem) {
  const std::scoped_lock lock(problems_mutex_);
  problems_.at(index).swap(problem);
  contest.announce_change();
}

const Course* Site::current_course() {
  try {
    if (course && !course->is_current(*this)) course = std::make_shared<Course>(*this);
  } catch (const UserError& error) {
    evaluator.notify(error.what());
  }
  return course.get();
}

Blob Site::cached(const std::string& key, uint64_t version, const std::function<std::string()>& make) {
  if (const auto found = cache_.find(key); found != cache_.end() && found->second.first == version)
    return found->second.second;
  Blob made = make();
  cache_[key] = {version, made};
  return made;
}

void serve(ServeOptions options, const std::function<void(uint16_t, const std::string&)>& on_ready) {
  constexpr unsigned kMostConnections = 10'000;
  options.http.most_connections = kMostConnections;
  // A limit on the size of files is then an error, like a full disk. A handler, unlike ignoring, is not
  // inherited.
  std::signal(SIGXFSZ, [](int) {});
  Site site(std::move(options));
  site.is_ready = true;
  on_ready(site.server.port(), site.setup_token.empty() ? "" : "/setup?token=" + site.setup_token);
  site.server.run();
}

}  // namespace judge::serve
