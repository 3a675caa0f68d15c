#include "judge/validate/subject.h"

#include <algorithm>
#include <mutex>

#include "judge/stress/minimize.h"
#include "judge/support/parallel.h"

namespace judge {

LongestRun Subject::longest_run(const Call& call, const std::vector<const Test*>& tests,
                                const std::string& activity) const {
  LongestRun longest;
  std::mutex mutex;
  parallel_for(engine.jobs(), tests.size(), [&](size_t worker, size_t index) {
    std::unique_lock lock(mutex);
    if (longest.capped) return;
    lock.unlock();
    engine.progress(activity, index, tests.size());
    const Test& test = *tests[index];
    const TestResult result = Trial{kit, call}.run(worker, test.stimulus(), test.answer.blob());
    const std::string name = test.plan != nullptr ? test.plan->name : "a valid input";
    const bool capped = result.verdict == Verdict::time_limit;
    const Duration cpu = capped ? call.limits.cpu : result.usage.cpu;
    lock.lock();
    if (cpu > longest.cpu) std::tie(longest.cpu, longest.test, longest.capped) = std::tie(cpu, name, capped);
    longest.memory = std::max(longest.memory, result.usage.memory);
    if (result.credit < 1) longest.failed = name;
  });
  return longest;
}

std::vector<const Test*> Subject::tests_by_size() const {
  std::vector<const Test*> sorted;
  for (const Test& test : tests()) sorted.push_back(&test);
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const Test* a, const Test* b) { return a->input.size() < b->input.size(); });
  return sorted;
}

Counterexample Subject::shrunk(const Contest& contest, Counterexample failure) const {
  constexpr Duration kLongest = std::chrono::seconds(10);
  if (!problem.input) return failure;
  StressResult result{.counterexample = std::move(failure)};
  minimize(contest, CaseSource(engine, problem, {.seed = options.seed}, {}), result, kLongest);
  return std::move(*result.counterexample);
}

Finding finding_of(const Counterexample& failure, Severity severity, std::string message,
                   std::string advice) {
  return {severity, std::move(message), std::move(advice), failure.input, failure.result.evidence};
}

}  // namespace judge
