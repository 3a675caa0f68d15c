// The check `time-limit`. A fair limit is some factor above the slowest accepted solution, and some factor
// below the fastest solution that should be too slow. The problem's TimeMargins give the two factors.

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/validate/checks.h"

namespace judge {
namespace {

using namespace std::chrono_literals;
using Pace = Timing::Pace;

// A program's name and its slowest run.
struct Timed {
  std::string name;
  LongestRun run;

  [[nodiscard]] std::string text() const {
    return fmt::format("{} takes {}{} on {}", name, run.capped ? "over " : "", rounded_text(run.cpu),
                       run.test);
  }
};

Duration scaled(double factor, Duration time) { return std::chrono::duration_cast<Duration>(factor * time); }

// Finds a solution's slowest run on the tests in `scope`, from the results of the check `solutions`. If the
// solution was stopped at the time limit, those tests and the skipped ones are run again with `raised_limit`.
Timed measure(const Validation& validation, const SolutionOutcome& outcome, const TestScope& scope,
              Duration raised_limit) {
  Timed timed{outcome.known->name};
  std::vector<size_t> unknown;
  const std::vector<TestResult>& results = outcome.result.tests;
  for (const Verdict verdict : {Verdict::time_limit, Verdict::skipped}) {
    for (size_t index = 0; index < results.size(); ++index) {
      if (results[index].verdict == verdict && scope.covers(results[index].name)) unknown.push_back(index);
    }
  }
  for (const TestResult& test : results) {
    if (test.usage.cpu > timed.run.cpu && scope.covers(test.name)) timed.run = {test.usage.cpu, test.name};
  }
  if (!std::ranges::any_of(results, [&](const TestResult& test) {
        return test.verdict == Verdict::time_limit && scope.covers(test.name);
      }))
    return timed;
  ProblemLimits limits = validation.problem.limits;
  limits.time = raised_limit;
  const LongestRun again = longest_run(validation.evaluator, validation.prepared,
                                       {validation.solutions.at(outcome.known), solution_limits(limits)},
                                       unknown, "timing " + timed.name);
  if (again.cpu > timed.run.cpu) timed.run = again;
  return timed;
}

// Returns the roundest time limit from `min_limit` to `max_limit`, and the lowest if several are equally
// round. Whole seconds are preferred, so the result is below one second only if it has to be.
std::optional<Duration> round_limit(Duration min_limit, Duration max_limit) {
  for (const Duration step : {1000ms, 500ms, 100ms, 10ms}) {
    const Duration limit = std::max<int64_t>(1, (min_limit + step - 1us) / step) * step;
    if (limit <= max_limit) return limit;
  }
  return std::nullopt;
}

}  // namespace

void check_time_limit(Validation& validation, Check& check) {
  const Duration limit = validation.problem.limits.time;
  const TimeMargins& margins = validation.problem.margins;
  std::optional<Timed> slowest;
  std::optional<Timed> fastest_too_slow;
  const auto outcomes_of = [&](Pace pace) {
    std::vector<std::pair<const SolutionOutcome*, const TestScope*>> chosen;
    for (const SolutionOutcome& outcome : validation.report.solutions) {
      for (const Timing& timing : outcome.known->timings) {
        if (timing.pace == pace && validation.solutions.contains(outcome.known))
          chosen.emplace_back(&outcome, &timing.scope);
      }
    }
    return chosen;
  };
  for (const auto& [outcome, scope] : outcomes_of(Pace::fast_enough)) {
    const Timed timed = measure(validation, *outcome, *scope, 5 * limit);
    if (!slowest || timed.run.cpu > slowest->run.cpu) slowest = timed;
  }
  // A reference may be slow on purpose, so it is timed only if no accepted solution shows that the limit can
  // be met.
  if (!slowest && validation.programs.reference) {
    slowest = {"the reference", longest_run(validation.evaluator, validation.prepared,
                                            validation.programs.reference->invocation(),
                                            by_size(validation.tests), "timing the reference")};
  }
  if (!slowest) return check.skip("there is no reference or accepted solution to time");
  const Duration min_limit = scaled(margins.above_accepted, slowest->run.cpu);
  for (const auto& [outcome, scope] : outcomes_of(Pace::too_slow)) {
    // Let the slow solution run long enough to confirm the margin for the present limit, and also for a
    // higher limit if the accepted solutions need one.
    const Duration highest =
        std::max(limit, std::min(5 * limit, round_limit(min_limit, Duration::max()).value()));
    const Timed timed = measure(validation, *outcome, *scope, scaled(margins.below_too_slow, highest) + 1ms);
    if (!fastest_too_slow || timed.run.cpu < fastest_too_slow->run.cpu) fastest_too_slow = timed;
  }
  const Duration max_limit =
      fastest_too_slow ? scaled(1 / margins.below_too_slow, fastest_too_slow->run.cpu) : Duration::max();

  const std::optional<Duration> suggested =
      slowest->run.capped ? std::nullopt : round_limit(min_limit, max_limit);
  validation.report.suggested_time_limit = suggested;
  const std::string advice =
      suggested ? fmt::format("Set the time limit to {}.", to_text(*suggested))
                : "No limit leaves room on both sides: change the tests' sizes, or the solutions.";
  if (limit < min_limit) {
    check.warn(fmt::format("{}; the limit of {} should be at least {:g} times that", slowest->text(),
                           to_text(limit), margins.above_accepted),
               advice);
  }
  if (limit > max_limit) {
    check.warn(fmt::format("{}; to be safely too slow, it should take {:g} times the limit of {}",
                           fastest_too_slow->text(), margins.below_too_slow, to_text(limit)),
               advice);
  }
  check.summary = to_text(limit);
  if (suggested) check.summary += ", suggested " + to_text(*suggested);
  check.summary += fmt::format("; {}; {}", slowest->text(),
                               fastest_too_slow ? fastest_too_slow->text() : "no solution is too slow");
}

}  // namespace judge
