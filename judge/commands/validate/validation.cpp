#include "judge/commands/validate/validation.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "judge/exchange/test_files.h"
#include "judge/search/stress/search.h"

namespace judge {

std::vector<size_t> by_size(const std::vector<TestCase>& tests) {
  std::vector<size_t> order(tests.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order,
                           [&](size_t a, size_t b) { return tests[a].input.size() < tests[b].input.size(); });
  return order;
}

std::optional<std::pair<size_t, TestResult>> first_test_where(
    Evaluator& evaluator, const PreparedProblem& problem, const Invocation& invocation,
    std::vector<size_t> tests, const std::function<bool(const TestResult&)>& stops,
    const std::string& activity) {
  std::optional<std::pair<size_t, TestResult>> found;
  size_t position = 0;
  const auto take = [&](const TestResult& result) {
    try {
      if (stops(result)) found = {tests[position], result};
    } catch (const JudgeError& error) {
      throw with_case(error, invocation.program.get(), problem.tests[tests[position]].input.blob());
    }
    ++position;
    return found.has_value();
  };
  evaluator.run_tests(problem, invocation, {.tests = tests, .reruns = false, .activity = activity}, take);
  return found;
}

LongestRun longest_run(Evaluator& evaluator, const PreparedProblem& problem, const Invocation& invocation,
                       std::vector<size_t> tests, const std::string& activity) {
  LongestRun longest;
  const auto take = [&](const TestResult& result) {
    require_judged(result);
    longest.capped = result.verdict == Verdict::time_limit;
    const Duration cpu = longest.capped ? invocation.limits.cpu : result.usage.cpu;
    if (cpu > longest.cpu) {
      longest.cpu = cpu;
      longest.test = result.name;
    }
    longest.memory = std::max(longest.memory, result.usage.memory);
    if (result.credit < 1) longest.failed = result.name;
    return longest.capped;
  };
  first_test_where(evaluator, problem, invocation, std::move(tests), take, activity);
  return longest;
}

void require_judged(const TestResult& result) {
  if (result.verdict == Verdict::judge_error) throw JudgeError(result.message);
}

Counterexample Validation::shrunk(const DifferentialTest& differential, Counterexample failure) const {
  constexpr Duration kMaxShrinkTime = std::chrono::seconds(10);
  if (!problem.input) return failure;
  StressResult result{.counterexample = std::move(failure)};
  minimize(differential, CaseSource(evaluator, problem, {.seed = options.seed}), result, kMaxShrinkTime);
  return std::move(*result.counterexample);
}

fs::path Validation::close_gap(const Counterexample& caught, Finding& finding) const {
  if (!options.save) {
    finding.advice = why_tests_cannot_be_saved(problem) ? "Add the input as a test."
                                                        : "Add the input as a test; --save does that.";
    return {};
  }
  try {
    if (caught.is_unverified) {
      finding.advice =
          fmt::format("The input is saved as {}. If it is valid, move it and its answer to the tests.",
                      save_unverified_test(problem, caught.input, &caught.expected).native());
      return {};
    }
    fs::path saved = save_test(problem, caught.input, &caught.expected, caught.recipe);
    finding.severity = Severity::warning;
    finding.advice = fmt::format("Closed: the input is saved as {}.", saved.native());
    if (const std::string advice = advice_on_saved_test(problem); !advice.empty())
      finding.advice += " " + advice;
    return saved;
  } catch (const std::runtime_error& error) {
    finding.advice = fmt::format("The input could not be saved: {}.", error.what());
    return {};
  }
}

Finding finding_of(const Counterexample& failure, Severity severity, std::string message,
                   std::string advice) {
  return {severity, std::move(message), std::move(advice), failure.input, failure.result.evidence};
}

}  // namespace judge
