#include "judge/search/stress/search.h"

#include <fmt/core.h>

#include "judge/core/evaluator/ordered_runner.h"
#include "judge/core/input/read.h"
#include "judge/core/support/units.h"

namespace judge {
namespace {

// As a test result, it is that of its failure.
struct TriedCase : TestResult {
  Case input;
  size_t size = 0;
  std::optional<Counterexample> failure;
  std::exception_ptr error;
};

TriedCase attempt_case(const DifferentialTest& test, const std::function<Case()>& make, size_t shorter_than) {
  TriedCase attempt;
  try {
    attempt.input = make();
    const Case& input = attempt.input;
    attempt.size = input.text.size();
    Duration cpu{};
    if (attempt.size < shorter_than) attempt.failure = test.try_input(input.text, &cpu);
    if (input.observe) input.observe(cpu);
    if (attempt.failure) {
      static_cast<TestResult&>(attempt) = attempt.failure->result;
      attempt.failure->recipe = input.recipe;
    }
  } catch (const input::InvalidInput& invalid) {
    attempt.error = std::make_exception_ptr(
        UserError(fmt::format("--input allows an input that the problem does not: {}", invalid.what())));
  } catch (const std::runtime_error&) {
    attempt.error = std::current_exception();
  }
  if (attempt.error) attempt.verdict = Verdict::judge_error;
  return attempt;
}

}  // namespace

void search(const DifferentialTest& test, const CaseSequence& cases, StressResult& result) {
  const Stopwatch watch;
  std::optional<Counterexample>& found = result.counterexample;
  std::atomic<size_t> shortest = SIZE_MAX;  // of the failures
  std::exception_ptr error;
  size_t end = SIZE_MAX;
  std::mutex mutex;
  std::map<size_t, Case> failed;  // a guided search could not make them again
  const auto run = [&](size_t number) {
    test.evaluator.progress(shortest < SIZE_MAX ? "looking for a shorter failure" : cases.activity(), number);
    std::unique_lock lock(mutex);
    const auto known = failed.extract(number);
    lock.unlock();
    TriedCase attempt = attempt_case(
        test, [&] { return known ? known.mapped() : cases.input(number); }, shortest);
    lock.lock();
    if (Case input = std::exchange(attempt.input, {}); attempt.is_near(test.solution.limits.cpu))
      failed.emplace(number, std::move(input));
    return attempt;
  };
  const auto plan = [&](size_t number) {
    return number < end && cases.should_run(number) ? RunDecision::run : RunDecision::end;
  };
  const auto take = [&](size_t number, TriedCase attempt) {
    if (number >= end) return;
    if (!found && attempt.error) {
      error = attempt.error;
      end = number;
    } else if (!found) {
      result.cases = number + 1;
      result.largest_input = std::max(result.largest_input, attempt.size);
      result.searched = watch.elapsed();
    }
    if (!attempt.failure || attempt.size >= shortest) return;
    found ? attempt.failure->found_size = found->found_size
          : end = number + 1 + cases.extra_cases_after_failure;
    found = std::move(attempt.failure);
    shortest = attempt.size;
  };
  const auto decides = [&](size_t number) { return number < end; };
  OrderedRunner<TriedCase>({run, plan, decides, take, test.solution.limits.cpu})
      .run_on(test.evaluator.cores, test.requester);
  if (error) std::rethrow_exception(error);
}

void search(const DifferentialTest& test, const CaseSource& source, const StressOptions& options,
            StressResult& result) {
  constexpr size_t kCasesAfterAFailure = 500;
  const Stopwatch watch;
  search(test,
         {[&](size_t number) { return source.input(number); },
          [&](size_t number) { return number < options.max_cases && watch.elapsed() < options.max_time; },
          source.description() == nullptr ? kCasesAfterAFailure : 0},
         result);
}

}  // namespace judge
