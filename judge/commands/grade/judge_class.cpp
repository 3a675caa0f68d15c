#include <atomic>
#include <deque>

#include "judge/commands/grade/class_results.h"
#include "judge/core/support/interrupt.h"

namespace judge {
namespace {

// Records the outcome of a submission's job. An error that concerns only this submission becomes the verdict
// JE. A shortage of resources or an unavailable service would hit every submission, so those exceptions end
// the run.
void record_outcome(ClassResults& results, size_t submission, const JobOutcome& outcome) {
  Judgement judgement;
  try {
    judgement = outcome.get();
  } catch (const ShortageError&) {
    throw;
  } catch (const ServiceUnavailable&) {
    throw;
  } catch (const std::runtime_error& error) {
    return results.record_judge_error(submission, error.what());
  }
  results.record_judgement(submission, std::move(judgement));
}

}  // namespace

void judge_class(Evaluator& evaluator, Service& service, ClassResults& results, const Requester& requester) {
  std::set<const Language*> languages;
  for (const Submission& submission : results.intake().submissions) languages.insert(submission.language);
  const std::vector<size_t> to_judge = results.plan(evaluator, service.toolchain_keys(languages));

  std::atomic<size_t> finished = 0;
  std::mutex mutex;
  // The first exception that must end the whole run. The jobs' callbacks set it, under `mutex`.
  std::exception_ptr failure;
  std::deque<JobHandle> jobs;
  try {
    for (const size_t submission : to_judge) {
      Job job = results.job(submission);
      job.requester = requester;
      // With enough jobs to fill all cores, each job runs its tests one at a time, and so needs only one
      // sandbox.
      if (to_judge.size() >= evaluator.cores.thread_count()) job.policy.max_parallel = 1;
      const auto on_end = [&, submission](const JobOutcome& outcome) {
        try {
          record_outcome(results, submission, outcome);
        } catch (...) {
          const std::scoped_lock lock(mutex);
          if (!failure) failure = std::current_exception();
        }
        evaluator.progress("judging", ++finished, to_judge.size());
      };
      jobs.push_back(service.submit(std::move(job), {.on_end = on_end}));
    }
    for (; !jobs.empty(); jobs.pop_front()) {
      jobs.front().wait();
      throw_if_interrupted();
      const std::scoped_lock lock(mutex);
      if (failure) std::rethrow_exception(failure);
    }
  } catch (...) {
    // The callbacks refer to this function's variables, so every job must end before the exception leaves it.
    for (const JobHandle& job : jobs) job.cancel();
    for (const JobHandle& job : jobs) job.wait();
    throw;
  }
}

}  // namespace judge
