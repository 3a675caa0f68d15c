#pragma once

#include <map>

#include "judge/core/problem/problem.h"
#include "judge/core/support/scheduler.h"
#include "judge/judgement.h"

namespace judge {

// What to do with the next run: carry it out, skip it, or end the loop.
enum class RunDecision { run, skip, end };

// The loop over tests, or over the cases of a stress search. It carries out numbered runs in parallel but
// delivers their results in order, so that the outcome does not depend on the number of cores.
//
// A run may come near the time limit only because other runs slowed it down. If such a result affects the
// outcome, the run is repeated with the other cores idle.
template <std::derived_from<TestResult> Result>
class OrderedRunner : boost::noncopyable {
 public:
  // The callbacks and limits that define a loop.
  struct Rules {
    // Carries out one run. It is called from several threads at once.
    std::function<Result(size_t number)> run;

    // `plan`, `decides` and `take` are called one at a time, so they can share state without a lock. `plan`
    // says what to do with a run, given the results that have been taken so far.
    std::function<RunDecision(size_t number)> plan;
    // Returns whether the result of a run affects the outcome, and so is worth a rerun.
    std::function<bool(size_t number)> decides;
    // Receives the results in order. A skipped run has a default-constructed result.
    std::function<void(size_t number, Result result)> take;

    Duration time_limit;
    size_t max_parallel = SIZE_MAX;
  };

  explicit OrderedRunner(Rules rules) : rules_(std::move(rules)) {}

  // Returns the next stage for the scheduler, or nothing when the loop has ended. See StageSource.
  std::optional<Stage> next_stage() {
    if (needs_rerun_) return Stage::once([this] { rerun_alone(); }, Stage::Kind::exclusive);
    if (has_ended_) return std::nullopt;
    return Stage{[this] { return step(); }, rules_.max_parallel};
  }

  // Runs the whole loop on the scheduler, and blocks until it has ended.
  void run_on(Scheduler& cores, const Requester& requester = {}) {
    cores.run([this] { return next_stage(); }, requester);
  }

 private:
  // Delivers the results that are next in order, and stops at a result that needs a rerun.
  void deliver_results() {
    for (; !undelivered_.empty() && undelivered_.begin()->first == delivered_; ++delivered_) {
      const Result& result = undelivered_.begin()->second;
      needs_rerun_ = !result.rerun && result.is_near(rules_.time_limit) && rules_.decides(delivered_);
      if (needs_rerun_) return;
      rules_.take(delivered_, std::move(undelivered_.extract(undelivered_.begin()).mapped()));
    }
  }

  // Carries out the next run. Returns false when the current stage is over.
  bool step() {
    std::unique_lock lock(mutex_);
    if (has_ended_ || needs_rerun_) return false;
    const RunDecision decision = rules_.plan(started_);
    has_ended_ = decision == RunDecision::end;
    if (has_ended_) return false;
    const size_t number = started_++;
    lock.unlock();
    Result result = decision == RunDecision::run ? rules_.run(number) : Result();
    lock.lock();
    undelivered_.emplace(number, std::move(result));
    deliver_results();
    return true;
  }

  void rerun_alone() {
    Result& result = undelivered_.begin()->second;
    Result second = rules_.run(delivered_);
    // Interference only ever adds time, so the faster run is the more accurate.
    if (second.verdict != Verdict::judge_error && second.usage.cpu < result.usage.cpu)
      result = std::move(second);
    result.rerun = true;
    deliver_results();
  }

  Rules rules_;
  std::mutex mutex_;
  // The finished results that have not been delivered yet, by run number.
  std::map<size_t, Result> undelivered_;
  size_t started_ = 0;
  size_t delivered_ = 0;
  bool has_ended_ = false;
  // Whether the first undelivered result has to be run again with the other cores idle.
  bool needs_rerun_ = false;
};

}  // namespace judge
