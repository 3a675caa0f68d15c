#pragma once

#include "judge/commands/serve/contest/viewer.h"
#include "judge/commands/serve/course.h"
#include "judge/commands/serve/event_log.h"
#include "judge/commands/serve/event_recorder.h"
#include "judge/commands/serve/judge0_runs.h"
#include "judge/commands/serve/judging.h"
#include "judge/commands/serve/notices.h"
#include "judge/commands/serve/offered_languages.h"
#include "judge/commands/serve/page_cache.h"
#include "judge/http/rate_limit.h"

namespace judge::serve {

// What a server knows about signing in.
struct SignInState {
  std::string cookie_name;
  std::string instance;     // a secret of this process
  std::string setup_token;  // empty once there is an admin
  // Digests of names and passwords: those found right, and those being checked.
  std::set<std::string> verified;
  std::multiset<std::string> verifying;
  std::set<std::string>
      api_clients;  // digests of the addresses and programs that have sent an account's password
};

// How much each client is using the server.
struct ClientUsage {
  http::RateLimit rates;
  std::multiset<std::string> open_streams;  // the username for each, or an empty one
  std::multiset<std::string> open_runs;     // the team for each run that is no submission
};

// Threads for slow work that is not judging.
struct BackgroundThreads {
  Scheduler passwords{1};
  Scheduler jury_tasks{1};
  Scheduler searches{2};  // each drives a search for a failing input, whose runs are on the cores
};

// The parts of a server, each declared after those that it uses. They belong to the server's one thread. Work
// on another thread may use only the evaluator, the store, the problems, the service and server.post().
struct Site : boost::noncopyable {
  explicit Site(ServeOptions given);

  // Null unless the site is a course. It knows all who have an account, unless its files can no longer be
  // read.
  const Course* current_course();

  const ServeOptions options;
  const contest::Time started = contest::current_time();
  contest::ContestPackage package;
  Notices notices;
  std::atomic<bool> is_ready = false;
  Evaluator evaluator;
  Store store;
  const HiddenPaths::Handle hidden_folders;
  ProblemLibrary problems;

  contest::Contest contest;
  EventRecorder events;
  EventLog log;
  OfferedLanguages languages;
  std::shared_ptr<const Course> course;

  SignInState sign_in;
  ClientUsage usage;
  PageCache cache;
  Judge0Runs judge0;

  http::Server server;
  const std::unique_ptr<Service> service;
  Judging judging;
  BackgroundThreads background;
};

}  // namespace judge::serve
