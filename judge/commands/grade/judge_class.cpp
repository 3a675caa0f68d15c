#include <atomic>
#include <deque>

#include "judge/commands/grade/class_results.h"
#include "judge/core/support/interrupt.h"

namespace judge {
namespace {

void settle(ClassResults& results, size_t submission, const JobOutcome& outcome) {
  Judgement judgement;
  try {
    judgement = outcome.get();
  } catch (const ShortageError&) {
    throw;
  } catch (const ServiceUnavailable&) {
    throw;
  } catch (const std::runtime_error& error) {
    return results.give_up(submission, error.what());
  }
  results.accept(submission, std::move(judgement));
}

}  // namespace

void judge_class(Evaluator& evaluator, Service& service, ClassResults& results, const Requester& requester) {
  std::set<const Language*> languages;
  for (const Submission& submission : results.intake().submissions) languages.insert(submission.language);
  const std::vector<size_t> left = results.plan(evaluator, service.toolchain_keys(languages));

  std::atomic<size_t> settled = 0;
  std::mutex mutex;
  std::exception_ptr failure;  // the first that ends the whole run
  std::deque<JobHandle> jobs;
  try {
    for (const size_t submission : left) {
      Job job = results.job(submission);
      job.requester = requester;
      // While there are enough jobs, each keeps to one core, and so to one sandbox.
      if (left.size() >= evaluator.cores.thread_count()) job.policy.max_parallel = 1;
      const auto on_end = [&, submission](const JobOutcome& outcome) {
        try {
          settle(results, submission, outcome);
        } catch (...) {
          const std::scoped_lock lock(mutex);
          if (!failure) failure = std::current_exception();
        }
        evaluator.progress("judging", ++settled, left.size());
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
    for (const JobHandle& job : jobs) job.cancel();
    for (const JobHandle& job : jobs) job.wait();
    throw;
  }
}

}  // namespace judge
