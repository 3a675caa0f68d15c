#include "judge/validate/checks.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

std::string gets(const TestResult& test) {
  return fmt::format("it gets {} on {}{}{}", code_of(test.verdict), test.name,
                     test.message.empty() ? "" : ": ", test.message);
}

std::optional<std::string> score_shortfall(const Expectation& expected, const Judgement& result) {
  if (!result.score) return std::nullopt;
  if (expected.partial && (*result.score == 0 || *result.score >= result.max_score))
    return fmt::format("it scores {:g} of {:g}", *result.score, result.max_score);
  if (!expected.score) return std::nullopt;
  const auto [least, most] = *expected.score;
  const auto misses = [&](double score) {
    return score < expected.score->first - 1e-6 || score > expected.score->second + 1e-6;
  };
  const std::string wanted =
      least == most ? fmt::format("{:g}", least) : fmt::format("{:g} to {:g}", least, most);
  if (expected.groups.empty() && misses(*result.score))
    return fmt::format("it scores {:g}, not {}", *result.score, wanted);
  for (const GroupScore& group : result.groups) {
    if (expected.groups.contains(group.name) && misses(group.score))
      return fmt::format("it scores {:g} on {}, not {}", group.score, group.name, wanted);
  }
  return std::nullopt;
}

std::optional<std::string> shortfall(const Expectation& expected, const Judgement& result) {
  const std::vector<TestResult>& tests = result.tests;
  const auto partial = std::ranges::find_if(
      tests, [](const TestResult& test) { return test.verdict == Verdict::accepted && test.credit < 1; });
  const bool only_partly = result.verdict == Verdict::accepted && partial != tests.end();
  if (!expected.overall.empty() &&
      !expected.overall.contains(only_partly ? Verdict::wrong_answer : result.verdict)) {
    if (only_partly)
      return fmt::format("it gets only partial credit on {}: {}", partial->name, partial->message);
    return result.first_failure() != nullptr ? gets(*result.first_failure()) : "it passes every test";
  }
  bool met = expected.required.empty();
  bool said = expected.message.empty();
  for (const TestResult& test : tests) {
    if (test.verdict == Verdict::skipped || !expected.scope.covers(test.name)) continue;
    said |= contains(test.remarks.empty() ? test.message : test.remarks, expected.message);
    if (!expected.permitted.empty() && !expected.permitted.contains(test.verdict)) return gets(test);
    met |= expected.required.contains(test.verdict);
    if (met && expected.ends_at_required) break;
  }
  const std::string tests_meant = expected.scope.names ? "test of " + quote(expected.scope.pattern) : "test";
  if (!met) return fmt::format("no {} gives it {}", tests_meant, to_text(expected.required));
  if (!said) return fmt::format("on no {} does the checker say {}", tests_meant, quote(expected.message));
  return score_shortfall(expected, result);
}

}  // namespace

std::optional<std::string> shortfall(const KnownSolution& known, const Judgement& result) {
  if (result.verdict == Verdict::judge_error) return "it cannot be judged: " + result.message;
  if (result.verdict == Verdict::compile_error) {
    const auto allows = [](const Expectation& expected) {
      return expected.overall.contains(Verdict::compile_error);
    };
    if (std::ranges::any_of(known.expectations, allows)) return std::nullopt;
    return "it does not compile:\n" + result.message;
  }
  for (const Expectation& expected : known.expectations) {
    if (std::optional<std::string> how = shortfall(expected, result)) return how;
  }
  return std::nullopt;
}

}  // namespace judge
