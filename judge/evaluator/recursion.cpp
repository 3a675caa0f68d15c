#include "judge/evaluator/recursion.h"

#include <algorithm>

#include "judge/support/text.h"
#include "judge/toolchain/python_scan.h"

namespace judge {
namespace {

// The deepest calls take the most memory, and mostly come with the largest input.
std::vector<size_t> likeliest_deep(const PreparedProblem& problem, const std::vector<TestResult>& results) {
  constexpr size_t kByMemory = 3;
  std::vector<size_t> passed;
  for (size_t test = 0; test < results.size(); ++test) {
    if (results[test].verdict == Verdict::accepted) passed.push_back(test);
  }
  if (passed.size() <= kByMemory) return passed;
  std::ranges::stable_sort(passed, std::greater(), [&](size_t test) { return results[test].usage.memory; });
  const auto rest = passed.begin() + kByMemory;
  *rest = *std::ranges::max_element(rest, passed.end(), {},
                                    [&](size_t test) { return problem.tests[test].input.size(); });
  passed.resize(kByMemory + 1);
  return passed;
}

}  // namespace

std::string find_too_deep(Evaluator& evaluator, const PreparedProblem& problem, const Sources& sources,
                          const std::vector<TestResult>& results, Priority priority) {
  if (sources.language->lifts_recursion.empty() || sources.recursion == Recursion::stock) return "";
  std::string text;
  for (const auto& [name, source] : sources.files) {
    if (!sources.signature || name != sources.main) text += source + "\n";  // not the driver
  }
  if (!may_need_deep_recursion(text)) return "";

  Sources stock = sources;
  stock.recursion = Recursion::stock;
  const Policy policy{.tests = likeliest_deep(problem, results),
                      .stops_after = [](const TestResult& result) { return is_failure(result.verdict); },
                      .reruns = false,
                      .priority = priority};
  const Build build = policy.tests->empty() ? Build() : evaluator.build(stock, Caching::if_slow, priority);
  if (!build.program) return "";
  for (const TestResult& result :
       evaluator.run_tests(problem, {build.program, solution_limits(problem.limits)}, policy)) {
    // It may have caught the error.
    if (result.verdict == Verdict::wrong_answer ||
        (result.evidence && contains(join(result.evidence->diagnostics.lines, "\n"), "RecursionError")))
      return result.name;
  }
  return "";
}

}  // namespace judge
