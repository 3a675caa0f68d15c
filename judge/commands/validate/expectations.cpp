#include "judge/commands/validate/checks.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

Mismatch gets(const TestResult& test) {
  return {fmt::format("it gets {} on {}{}{}", code_of(test.verdict), test.name,
                      test.message.empty() ? "" : ": ", test.message),
          test.evidence};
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

std::optional<std::string> groups_shortfall(const std::set<std::string>& wanted, const Judgement& result) {
  Strings lost;
  Strings gained;
  for (const GroupScore& group : result.groups) {
    const bool solved = group.max_score > 0 ? group.score >= group.max_score : group.passed == group.tests;
    if (!solved && wanted.contains(group.name)) lost.push_back(group.name);
    if (solved && group.max_score > 0 && !wanted.contains(group.name)) gained.push_back(group.name);
  }
  Strings clauses;
  if (!lost.empty()) clauses.push_back("fails " + join(lost, ", "));
  if (!gained.empty()) clauses.push_back("solves " + join(gained, ", "));
  return clauses.empty() ? std::nullopt : std::optional("it " + join(clauses, " and "));
}

std::optional<Mismatch> credit_shortfall(const Expectation& expected, const Judgement& result) {
  const TestResult* worst = nullptr;
  for (const TestResult& test : result.tests) {
    if (test.verdict != Verdict::skipped && expected.scope.covers(test.name) &&
        (worst == nullptr || test.credit < worst->credit))
      worst = &test;
  }
  if (worst == nullptr ||
      (worst->credit >= expected.min_credit->first && worst->credit <= expected.min_credit->second))
    return std::nullopt;
  if (worst->credit == 1) return "it passes every test of " + quote(expected.scope.pattern);
  return worst->credit == 0
             ? gets(*worst)
             : Mismatch(fmt::format("it gets partial credit on {}: {}", worst->name, worst->message),
                        worst->evidence);
}

std::optional<Mismatch> shortfall(const Expectation& expected, const Judgement& result) {
  const std::vector<TestResult>& tests = result.tests;
  const auto partial = std::ranges::find_if(
      tests, [](const TestResult& test) { return test.verdict == Verdict::accepted && test.credit < 1; });
  const bool only_partly = result.verdict == Verdict::accepted && partial != tests.end();
  if (!expected.overall.empty() &&
      !expected.overall.contains(only_partly ? Verdict::wrong_answer : result.verdict)) {
    if (only_partly)
      return Mismatch(fmt::format("it gets only partial credit on {}: {}", partial->name, partial->message),
                      partial->evidence);
    return result.first_failure() != nullptr ? gets(*result.first_failure())
                                             : Mismatch("it passes every test");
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
  if (auto how = expected.min_credit ? credit_shortfall(expected, result) : std::nullopt) return how;
  if (auto how = expected.solves ? groups_shortfall(*expected.solves, result) : std::nullopt) return how;
  return score_shortfall(expected, result);
}

}  // namespace

std::optional<Mismatch> find_mismatch(const KnownSolution& known, const Judgement& result) {
  if (result.verdict == Verdict::judge_error) return "it cannot be judged: " + result.message;
  if (result.verdict == Verdict::compile_error) {
    const auto allows = [](const Expectation& expected) {
      return expected.overall.contains(Verdict::compile_error);
    };
    if (std::ranges::any_of(known.expectations, allows)) return std::nullopt;
    return "it does not compile:\n" + result.message;
  }
  for (const Expectation& expected : known.expectations) {
    if (std::optional<Mismatch> how = shortfall(expected, result)) return how;
  }
  return std::nullopt;
}

}  // namespace judge
