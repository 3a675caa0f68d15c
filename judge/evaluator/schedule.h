#pragma once

#include <mutex>

#include "judge/evaluator/grade.h"

namespace judge {

// Runs one solution's tests in parallel. Unless `all`, those that can change neither verdict nor score are
// skipped. The verdicts do not depend on the number of workers.
//
// Workers take tests in order until one comes near the time limit. Then they pause, and it is run again
// alone.
class Schedule {
 public:
  // Told of each test in order, skipped ones too, as soon as its result is final. One call at a time.
  using Listener = std::function<void(const TestResult&)>;

  Schedule(
      Trial trial, const std::vector<Test>& tests, bool all, std::string activity,
      Listener listener = [](const TestResult&) {});

  // The tests from `end` on need not have been made yet.
  void run_up_to(size_t end);
  std::vector<TestResult> finish();

 private:
  void work(size_t worker, size_t end);
  void settle_doubts();
  void close(size_t index);

  Trial trial_;
  const std::vector<Test>& tests_;
  bool all_;
  std::string activity_;
  Listener listener_;
  std::mutex mutex_;
  std::unique_ptr<Scorer> standing_;
  std::vector<TestResult> results_;
  std::vector<bool> closed_;
  std::vector<size_t> doubtful_;
  size_t next_ = 0;
  size_t announced_ = 0;
};

}  // namespace judge
