#include "judge/commands/validate/checks.h"

#include <mutex>

#include "judge/core/prepare/input_maker.h"
#include "judge/core/support/units.h"
#include "judge/search/stress/case_source.h"

namespace judge {

PreparedProblem case_pool(const Validation& validation) {
  // Every surviving mutant runs on all of these inputs, so they are limited in time as well as in number. A
  // slow reference therefore gets fewer.
  constexpr size_t kMaxCases = 1024;
  constexpr Duration kMaxTime = std::chrono::seconds(3);
  const Duration share_of_budget = validation.options.mutation_budget / 5;
  Evaluator& evaluator = validation.evaluator;
  PreparedProblem pool{validation.prepared.source, validation.prepared.limits, validation.programs};
  if (!validation.problem.input) return pool;
  const CaseSource source(evaluator, validation.problem, {.seed = validation.options.seed});
  const Oracle oracle(pool, Oracle::Solvers::reference);
  TestStore store(evaluator.cache, evaluator.workspace);
  const Stopwatch watch;
  std::mutex mutex;
  std::set<std::string> seen;
  pool.tests.resize(kMaxCases, {.name = "a valid input", .settings = validation.problem.settings});
  evaluator.for_each("making inputs for the mutants", kMaxCases, [&](size_t number) {
    // The first cases lead up to the largest sizes, so they are allowed more time.
    const Duration time_allowed =
        number >= kCasesToLargest ? std::min(kMaxTime, share_of_budget) : share_of_budget;
    if (watch.elapsed() > time_allowed) return;
    const TestInput input = input_for(validation.problem, source.input(number).text);
    const std::string hash = Digest::of(input.text).hash;
    if (const std::scoped_lock lock(mutex); !seen.insert(hash).second) return;
    TestCase& test = pool.tests[number];
    try {
      if (pool.validation_error(input)) return;
      test.answer = store.keep(oracle.answer(input).value());
      if (validation.problem.promise && !validation.problem.promise->holds(test.answer.blob())) return;
    } catch (const JudgeError& error) {
      throw with_case(error, nullptr, input.text);
    }
    test.input = store.keep(input.text);
    test.arguments = store.keep(input.arguments);
  });
  std::erase_if(pool.tests, [](const TestCase& test) { return test.input.size() == 0; });
  return pool;
}

}  // namespace judge
