#include "judge/search/stress/search.h"

#include <fmt/core.h>

#include "judge/core/evaluator/ordered_runner.h"
#include "judge/core/input/read.h"
#include "judge/core/support/units.h"

namespace judge {
namespace {

// The outcome of one case. The TestResult part is that of the failure, if there is one, so that OrderedRunner
// can tell when a time-out has to be run again alone.
struct TriedCase : TestResult {
  Case input;
  size_t size = 0;
  std::optional<Counterexample> failure;
  std::exception_ptr error;
};

// Makes a case and runs it, unless it has `shorter_than` bytes or more. Errors are returned, not thrown, so
// that they are reported in the order of the cases.
TriedCase try_case(const DifferentialTest& test, const std::function<Case()>& make, size_t shorter_than) {
  TriedCase tried;
  try {
    tried.input = make();
    Case& input = tried.input;
    if (std::optional<std::string> kept = test.without_broken_promises(input.text)) {
      input.text = std::move(*kept);
      input.recipe.reset();
    }
    tried.size = input.text.size();
    std::optional<Observation> observation;
    if (tried.size < shorter_than && input.checks_only_limits) {
      DifferentialTest unchecked = test;
      unchecked.checks_only_limits = true;
      tried.failure = unchecked.try_input(input.text, &observation);
    }
    // A failure is reported with its answer, and only if the problem's programs can handle the input.
    if (tried.size < shorter_than && (tried.failure || !input.checks_only_limits))
      tried.failure = test.try_input(input.text, &observation);
    if (input.observe) input.observe(input.text, observation);
    if (tried.failure) {
      static_cast<TestResult&>(tried) = tried.failure->result;
      tried.failure->recipe = input.recipe;
    }
  } catch (const input::InvalidInput& invalid) {
    tried.error = std::make_exception_ptr(
        UserError(fmt::format("--input allows an input that the problem does not: {}", invalid.what())));
  } catch (const std::runtime_error&) {
    tried.error = std::current_exception();
  }
  if (tried.error) tried.verdict = Verdict::judge_error;
  return tried;
}

}  // namespace

void search(const DifferentialTest& test, const CaseSequence& cases, StressResult& result) {
  const Stopwatch watch;
  std::optional<Counterexample>& found = result.counterexample;
  // The length of the shortest failing input so far.
  std::atomic<size_t> shortest = SIZE_MAX;
  std::exception_ptr error;
  size_t end = SIZE_MAX;
  std::mutex mutex;
  // Cases that ended near the time limit are kept for their second run, because a guided search would make a
  // different case if it were asked for the same number again.
  std::map<size_t, Case> cases_to_rerun;
  const auto run = [&](size_t number) {
    test.evaluator.progress(shortest < SIZE_MAX ? "looking for a shorter failure" : cases.activity(), number);
    std::unique_lock lock(mutex);
    const auto known = cases_to_rerun.extract(number);
    lock.unlock();
    TriedCase tried = try_case(
        test, [&] { return known ? known.mapped() : cases.input(number); }, shortest);
    lock.lock();
    if (Case input = std::exchange(tried.input, {}); tried.is_near(test.solution.limits.cpu))
      cases_to_rerun.emplace(number, std::move(input));
    return tried;
  };
  const auto plan = [&](size_t number) {
    return number < end && cases.should_run(number) ? RunDecision::run : RunDecision::end;
  };
  const auto take = [&](size_t number, TriedCase tried) {
    if (number >= end) return;
    if (!found && tried.error) {
      error = tried.error;
      end = number;
    } else if (!found) {
      result.cases = number + 1;
      result.largest_input = std::max(result.largest_input, tried.size);
      result.searched = watch.elapsed();
    }
    if (!tried.failure || tried.size >= shortest) return;
    if (found) {
      tried.failure->found_size = found->found_size;
    } else {
      end = number + 1 + cases.extra_cases_after_failure;
    }
    found = std::move(tried.failure);
    shortest = tried.size;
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
         {[&](size_t number) { return source.input(number, &test); },
          [&](size_t number) { return number < options.max_cases && watch.elapsed() < options.max_time; },
          source.description() == nullptr ? kCasesAfterAFailure : 0},
         result);
}

}  // namespace judge
