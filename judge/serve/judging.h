#pragma once

#include "judge/contest/contest.h"
#include "judge/grade/workers.h"
#include "judge/serve/fair_pool.h"
#include "judge/serve/served_problem.h"

namespace judge::serve {

struct Site;

// Gets each submission its result. The journal alone says what is left to do, so after any kill a submission
// is judged again unless its result is there. Calls are for the server's thread.
class Judging : boost::noncopyable {
 public:
  // It judges here if `workers` is null. It takes up what an earlier server left.
  Judging(Site& site, std::unique_ptr<Workers> workers);

  void add(const contest::SubmissionEntry& submission);
  // After a rejudge has been opened or closed.
  void follow_rejudge();
  // Tries again to store the results that the disk had no room for.
  void store_results();

  // What a result of today would have as its version.
  [[nodiscard]] std::string version_of(size_t problem) const;
  [[nodiscard]] bool stops_at_failure(size_t problem) const;
  [[nodiscard]] const Workers* workers() const { return workers_.get(); }

 private:
  struct Job {
    contest::Submission submission;
    size_t problem = 0;
    size_t rejudge = 0;
    bool stops_at_failure = false;
  };
  struct Finished {
    contest::Result result;
    Store::Key key;
    std::optional<Judgement> judgement;
  };

  void enqueue(const contest::SubmissionEntry& submission, size_t rejudge);
  // These two are on a pool's thread.
  void carry_out(const Job& job);
  Judgement judge(const Job& job, const ProblemPointer& problem);

  Site& site_;
  std::deque<Finished> unstored_;
  std::atomic<size_t> open_rejudge_ = 0;
  std::unique_ptr<Workers> workers_;
  FairPool live_;
  FairPool rejudges_;
};

}  // namespace judge::serve
