#include "judge/audit/expectations.h"

#include <fmt/core.h>

#include <algorithm>

namespace judge {
namespace {

std::string gets(const TestResult& test) {
  return fmt::format("it gets {} on {}{}{}", code_of(test.verdict), test.name,
                     test.message.empty() ? "" : ": ", test.message);
}

std::optional<std::string> shortfall(const Expectation& expected, const SolutionResult& result) {
  const std::vector<TestResult>& tests = result.tests;
  const auto partial = std::find_if(tests.begin(), tests.end(), [](const TestResult& test) {
    return test.verdict == Verdict::accepted && test.credit < 1;
  });
  const bool only_partly = result.verdict == Verdict::accepted && partial != tests.end();
  if (!expected.overall.empty() &&
      !expected.overall.contains(only_partly ? Verdict::wrong_answer : result.verdict)) {
    if (only_partly)
      return fmt::format("it gets only partial credit on {}: {}", partial->name, partial->message);
    return result.first_failure() != nullptr ? gets(*result.first_failure()) : "it passes every test";
  }
  bool met = expected.required.empty();
  for (const TestResult& test : tests) {
    if (test.verdict == Verdict::skipped) continue;
    if (!expected.permitted.empty() && !expected.permitted.contains(test.verdict)) return gets(test);
    met |= expected.required.contains(test.verdict);
  }
  if (!met) return fmt::format("no test gives it {}", to_text(expected.required));
  return std::nullopt;
}

}  // namespace

std::optional<std::string> shortfall(const KnownSolution& known, const SolutionResult& result) {
  if (result.verdict == Verdict::judge_error) return "it cannot be judged: " + result.message;
  if (result.verdict == Verdict::compile_error) {
    const auto allows = [](const Expectation& expected) {
      return expected.overall.contains(Verdict::compile_error);
    };
    if (std::any_of(known.expectations.begin(), known.expectations.end(), allows)) return std::nullopt;
    return "it does not compile:\n" + result.message;
  }
  for (const Expectation& expected : known.expectations) {
    if (std::optional<std::string> how = shortfall(expected, result)) return how;
  }
  return std::nullopt;
}

}  // namespace judge
