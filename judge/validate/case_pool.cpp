#include "judge/validate/case_pool.h"

#include <algorithm>
#include <mutex>

#include "judge/stress/case_source.h"
#include "judge/support/hash.h"
#include "judge/support/parallel.h"
#include "judge/support/stopwatch.h"

namespace judge {

CasePool::CasePool(const Subject& subject) : keeper_(subject.engine.workspace) {
  // Every survivor runs them all, so a slow reference gets fewer.
  constexpr size_t kMostCases = 1024;
  constexpr Duration kLongest = std::chrono::seconds(3);
  const Duration share_of_budget = subject.options.mutation_budget / 5;
  if (!subject.problem.input) return;
  const CaseSource source(subject.engine, subject.problem, {.seed = subject.options.seed}, {});
  const Oracle oracle(subject.kit, Oracle::Solvers::reference);
  const Stopwatch watch;
  std::mutex mutex;
  std::set<std::string> seen;
  cases_.resize(kMostCases);
  parallel_for(subject.engine.jobs(), kMostCases, [&](size_t worker, size_t number) {
    if (watch.elapsed() > (number >= kCasesToLargest ? std::min(kLongest, share_of_budget) : share_of_budget))
      return;
    subject.engine.progress("making inputs for the mutants", number, kMostCases);
    std::string input = source.input(worker, number);
    const std::string hash = hash_of({input});
    if (const std::scoped_lock lock(mutex); !seen.insert(hash).second) return;
    Stimulus stimulus = stimulus_for(subject.problem, std::move(input));
    if (subject.kit.objection(worker, stimulus)) return;
    Test& made = cases_[number];
    made.answer = keeper_.keep(oracle.answer(worker, stimulus).value());
    made.input = keeper_.keep(std::move(stimulus.input));
    made.arguments = keeper_.keep(std::move(stimulus.arguments));
  });
  for (const Test& made : cases_) {
    if (made.input.size() > 0) order_.push_back(&made);
  }
  std::stable_sort(order_.begin(), order_.end(),
                   [](const Test* a, const Test* b) { return a->input.size() < b->input.size(); });
}

}  // namespace judge
