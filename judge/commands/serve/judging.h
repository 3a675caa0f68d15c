#pragma once

#include <deque>

#include "judge/commands/serve/event_recorder.h"
#include "judge/commands/serve/problem_library.h"
#include "judge/http/server.h"
#include "judge/service/service.h"

namespace judge::serve {

// Who is charged for a team's submissions, runs and searches.
Requester claim_of(const std::string& team);

// Gets each submission its result. The journal alone says what is left to do, so after any kill a submission
// is judged again unless its result is there. Calls are for the server's thread.
class Judging : boost::noncopyable {
 public:
  struct Parts {
    const Evaluator& evaluator;
    Store& store;
    const ProblemLibrary& problems;
    contest::Contest& contest;
    EventRecorder& events;
    Service& service;
    http::Server& server;
  };

  explicit Judging(const Parts& parts) : parts_(parts) {}

  // Takes up what an earlier server left.
  void resume();
  void add(const contest::SubmissionEntry& submission) { start({submission.id}); }
  // After a rejudge has been opened or closed.
  void follow_rejudge();
  // Stores the results that the disk had no room for, and starts the jobs again that the machine failed. Call
  // it a few times a second.
  void try_again();

  // What a result of today would have as its version.
  [[nodiscard]] std::string version_of(size_t problem) const;
  [[nodiscard]] bool stops_at_failure(size_t problem) const;

 private:
  struct Order {
    size_t submission = 0;
    // The id of the rejudge that asked for this, or zero for a first judging.
    size_t rejudge = 0;
    int failures = 0;  // the number of judge errors so far
  };

  struct Finished {
    Order order;
    contest::ResultEvent result;
    std::optional<Judgement> judgement;
    // The machine ran short of disk or memory, so there is no result yet.
    bool was_short = false;
  };

  static Finished finished_with(const Assignment& assignment, Finished finished, const JobOutcome& outcome);
  [[nodiscard]] bool is_wanted(const Order& order) const {
    return order.rejudge == 0 || order.rejudge == open_rejudge_;
  }
  void start(const Order& order);
  Events progress_events(size_t submission);
  void take(Finished finished);
  void store_results();

  Parts parts_;
  size_t open_rejudge_ = 0;
  std::map<size_t, JobHandle> rejudge_jobs_;  // by submission
  std::deque<Order> postponed_;
  Stopwatch since_postponing_;
  std::deque<Finished> unstored_;
};

}  // namespace judge::serve
