#pragma once

#include <map>

#include "judge/core/problem/problem.h"
#include "judge/core/support/scheduler.h"
#include "judge/judgement.h"

namespace judge {

// What becomes of a run whose turn has come.
enum class RunDecision { run, skip, end };

// The loop over tests. It makes runs in parallel and hands over their results in order, so that what comes of
// them does not depend on the number of cores.
//
// A result that is near the time limit and decides something may be due to the runs beside it. That run is
// made again alone.
template <std::derived_from<TestResult> Result>
class OrderedRunner : boost::noncopyable {
 public:
  struct Rules {
    std::function<Result(size_t number)> run;

    // These three are called one at a time. They know of the results that have been taken.
    std::function<RunDecision(size_t number)> plan;
    std::function<bool(size_t number)> decides;
    std::function<void(size_t number, Result result)> take;

    Duration time_limit;
    size_t max_parallel = SIZE_MAX;  // the most runs at once
  };

  explicit OrderedRunner(Rules rules) : rules_(std::move(rules)) {}

  // For the scheduler; see Stages.
  std::optional<Stage> next_stage() {
    if (is_in_doubt_) return Stage::once([this] { run_again(); }, Stage::Kind::exclusive);
    if (has_ended_) return std::nullopt;
    return Stage{[this] { return step(); }, rules_.max_parallel};
  }

  // Returns when the loop has ended.
  void run_on(Scheduler& cores, const Requester& requester = {}) {
    cores.run([this] { return next_stage(); }, requester);
  }

 private:
  // Hands over the results whose turn has come, up to one that is in doubt.
  void hand_over() {
    for (; !waiting_.empty() && waiting_.begin()->first == taken_; ++taken_) {
      const Result& result = waiting_.begin()->second;
      is_in_doubt_ = !result.rerun && result.is_near(rules_.time_limit) && rules_.decides(taken_);
      if (is_in_doubt_) return;
      rules_.take(taken_, std::move(waiting_.extract(waiting_.begin()).mapped()));
    }
  }

  bool step() {
    std::unique_lock lock(mutex_);
    if (has_ended_ || is_in_doubt_) return false;
    const RunDecision turn = rules_.plan(started_);
    has_ended_ = turn == RunDecision::end;
    if (has_ended_) return false;
    const size_t number = started_++;
    lock.unlock();
    Result result = turn == RunDecision::run ? rules_.run(number) : Result();
    lock.lock();
    waiting_.emplace(number, std::move(result));
    hand_over();
    return true;
  }

  void run_again() {
    Result& result = waiting_.begin()->second;
    // Noise only ever adds time, so the faster run is the truer.
    if (Result second = rules_.run(taken_);
        second.verdict != Verdict::judge_error && second.usage.cpu < result.usage.cpu)
      result = std::move(second);
    result.rerun = true;
    hand_over();
  }

  Rules rules_;
  std::mutex mutex_;
  std::map<size_t, Result> waiting_;  // results that have not been taken, by number
  size_t started_ = 0;
  size_t taken_ = 0;
  bool has_ended_ = false;
  bool is_in_doubt_ = false;  // the first waiting result has to be run again alone
};

}  // namespace judge
