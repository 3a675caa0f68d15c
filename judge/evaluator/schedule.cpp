#include "judge/evaluator/schedule.h"

#include <algorithm>

#include "judge/support/parallel.h"

namespace judge {

Schedule::Schedule(Trial trial, const std::vector<Test>& tests, bool all, std::string activity,
                   Listener listener)
    : trial_(std::move(trial)),
      tests_(tests),
      all_(all),
      activity_(std::move(activity)),
      listener_(std::move(listener)),
      standing_(fresh_standing(trial_.kit.problem, tests)),
      results_(tests.size()),
      closed_(tests.size()) {}

void Schedule::run_up_to(size_t end) {
  while (next_ < end) {
    run_workers(std::min(trial_.kit.engine.jobs(), end - next_), [&](size_t worker) { work(worker, end); });
    settle_doubts();
  }
}

std::vector<TestResult> Schedule::finish() {
  run_up_to(tests_.size());
  return std::move(results_);
}

void Schedule::work(size_t worker, size_t end) {
  std::unique_lock lock(mutex_);
  while (next_ < end && doubtful_.empty()) {
    const size_t index = next_++;
    if (all_ || standing_->matters(index)) {
      lock.unlock();
      trial_.kit.engine.progress(activity_, index, tests_.size());
      results_[index] = run_test(trial_, worker, tests_[index]);
      lock.lock();
      if (trial_.is_near_limit(results_[index]) && standing_->matters(index)) {
        doubtful_.push_back(index);
        return;
      }
      standing_->record(index, mark_of(results_[index]));
    }
    close(index);
  }
}

void Schedule::settle_doubts() {
  std::sort(doubtful_.begin(), doubtful_.end());
  for (const size_t index : doubtful_) {
    TestResult& result = results_[index];
    if (standing_->matters(index)) {
      trial_.kit.engine.progress(activity_ + ", again alone", index, tests_.size());
      run_again(trial_, 0, tests_[index], result);
    }
    standing_->record(index, mark_of(result));
    close(index);
  }
  doubtful_.clear();
}

void Schedule::close(size_t index) {
  closed_[index] = true;
  while (announced_ < tests_.size() && closed_[announced_]) {
    const size_t next = announced_++;
    // A worker may have run a test that one worker alone would have skipped.
    if (!all_ && !standing_->matters(next)) results_[next] = {};
    results_[next].name = tests_[next].plan->name;
    listener_(results_[next]);
  }
}

}  // namespace judge
