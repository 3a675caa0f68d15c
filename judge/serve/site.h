#pragma once

// All that a server has. It belongs to the server's one thread, which hands slow work to the pools. That work
// may use the evaluator, the store, problem() and server.post(), and nothing else that changes.

#include "judge/contest/viewer.h"
#include "judge/http/rate_limit.h"
#include "judge/serve/course.h"
#include "judge/serve/event_log.h"
#include "judge/serve/judge0_runs.h"
#include "judge/serve/judging.h"
#include "judge/serve/notices.h"
#include "judge/serve/serve.h"

namespace judge::serve {

struct Site : boost::noncopyable {
  explicit Site(ServeOptions given);

  // Stores it, and only then lets it take effect. `contents` go by their hashes. Throws JudgeError if it
  // cannot be stored.
  void record(contest::Event event, const FileSet& contents = {}) {
    record_all({std::move(event)}, contents);
  }
  void record_all(std::vector<contest::Event> events, const FileSet& contents = {});
  // Records them, but more time does not put off a freeze that has begun. The jury is told of what now
  // counts.
  void change_settings(contest::Settings settings);

  [[nodiscard]] ProblemPointer problem(size_t index) const;
  [[nodiscard]] std::vector<ProblemPointer> problems() const;
  void replace_problem(size_t index, ProblemPointer problem);
  // Null unless it is one. It knows all who have an account, unless its files can no longer be read.
  const Course* current_course();

  // The id under which the Contest API lists one of the judge's languages.
  [[nodiscard]] std::string api_language(const std::string& id) const;

  // What `make` gives, kept for as long as the version is the same.
  Blob cached(const std::string& key, uint64_t version, const std::function<std::string()>& make);

  const ServeOptions options;
  contest::ContestPackage package;
  Notices notices;
  std::atomic<bool> is_ready = false;
  Evaluator evaluator;
  Store store;

 private:
  std::vector<ProblemPointer> load_problems();
  void replay_journal();
  void find_languages();

  std::vector<HiddenPaths::Handle> hidden_;
  mutable std::mutex problems_mutex_;
  std::vector<ProblemPointer> problems_;
  std::map<std::string, std::pair<uint64_t, Blob>> cache_;

 public:
  contest::Contest contest;
  EventLog log;
  std::shared_ptr<const Course> course;
  std::vector<const Language*> languages;                         // that may be submitted in
  std::set<std::string> languages_used;                           // their ids, and those of any submission
  std::multimap<std::string, contest::ListedLanguage> listed_as;  // how the package lists each, by its id
  const std::string instance;                                     // a secret of this process
  const contest::Time started = contest::current_time();
  const std::string cookie_name;
  std::string setup_token;  // empty once there is an admin

  http::RateLimit limits;
  // Digests of names and passwords: those found right, and those being checked.
  std::set<std::string> verified;
  std::multiset<std::string> verifying;
  std::set<std::string>
      api_clients;  // digests of the addresses and programs that have sent an account's password
  size_t open_streams = 0;
  Judge0Runs judge0;

  http::Server server;
  FairPool passwords{1};
  FairPool chores{1};
  FairPool trials;  // runs that are no submissions
  std::optional<Judging> judging;
};

}  // namespace judge::serve
