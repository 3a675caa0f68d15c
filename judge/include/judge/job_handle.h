#pragma once

#include <exception>
#include <functional>
#include <memory>

#include "judge/errors.h"
#include "judge/judgement.h"

namespace judge {

struct JobState;

// A handle to a solution that is being judged. Copies refer to the same job, and the job continues even if
// every handle is destroyed.
class JobHandle {
 public:
  explicit JobHandle(std::shared_ptr<JobState> state) : state_(std::move(state)) {}

  // Asks the job to stop. Unless it has ended already, its result is then the exception Interrupted. A job
  // that is waiting for a core ends at once, so its `on_end` is called from within this function.
  void cancel() const;
  // Blocks until the job has ended and its last event has been delivered. Do not call it from an event
  // callback.
  void wait() const;
  // Waits, and returns the judgement. If the solution could not be judged, this throws the reason instead.
  [[nodiscard]] const Judgement& result() const;

 private:
  std::shared_ptr<JobState> state_;
};

// How a job ended: with a judgement, or with an exception.
struct JobOutcome {
  Judgement judgement;
  std::exception_ptr failure;

  // Returns the judgement, or throws the failure.
  [[nodiscard]] const Judgement& get() const {
    if (failure) std::rethrow_exception(failure);
    return judgement;
  }
};

// The callbacks of one job. Each is optional. They are called one at a time, on the judge's threads, except
// as JobHandle::cancel() says. An exception from a callback becomes the job's result.
struct Events {
  // Called when the solution has compiled.
  std::function<void(const Judgement&)> on_start;
  // Called when a test's result is final. Tests are reported in order, including the tests that are skipped.
  std::function<void(const TestResult&)> on_test;
  // Called exactly once when the job has ended, even if it was cancelled.
  std::function<void(const JobOutcome&)> on_end;
};

}  // namespace judge
