#include "judge/service/recursion.h"

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/toolchain/python_scan.h"

namespace judge {

bool may_rely_on_lifted_recursion(const Sources& sources) {
  if (sources.language->lifts_recursion.empty() || sources.recursion == Recursion::stock) return false;
  std::string text;
  for (const auto& [name, source] : sources.files) {
    const bool is_driver = sources.signature && name == sources.main;
    if (!is_driver) text += source + "\n";
  }
  return may_need_deep_recursion(text);
}

// Deep recursion takes the most memory, and usually comes with the largest input. So this chooses the three
// tests that used the most memory, and the largest of the other tests.
std::vector<size_t> likely_deepest_tests(const PreparedProblem& problem,
                                         const std::vector<TestResult>& results) {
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

std::string find_too_deep(const std::vector<TestResult>& results) {
  for (const TestResult& result : results) {
    // A wrong answer counts too, as the solution may have caught the error.
    if (result.verdict == Verdict::wrong_answer ||
        (result.evidence && contains(join(result.evidence->diagnostics.lines, "\n"), "RecursionError")))
      return result.name;
  }
  return "";
}

}  // namespace judge
