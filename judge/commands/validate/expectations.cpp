// Compares the result of a solution that comes with the problem against the result that the problem expects
// of it.

#include "judge/commands/validate/checks.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

Mismatch unexpected_verdict(const TestResult& test) {
  return {fmt::format("it gets {} on {}{}{}", code_of(test.verdict), test.name,
                      test.message.empty() ? "" : ": ", test.message),
          test.evidence};
}

// Checks the total score, or the scores of the named groups, against the expected range.
std::optional<std::string> score_mismatch(const Expectation& expected, const Judgement& result) {
  if (!result.score) return std::nullopt;
  if (expected.partial && (*result.score == 0 || *result.score >= result.max_score))
    return fmt::format("it scores {:g} of {:g}", *result.score, result.max_score);
  if (!expected.score) return std::nullopt;
  const auto [min_score, max_score] = *expected.score;
  const auto misses = [&](double score) {
    return score < expected.score->first - 1e-6 || score > expected.score->second + 1e-6;
  };
  const std::string wanted = min_score == max_score ? fmt::format("{:g}", min_score)
                                                    : fmt::format("{:g} to {:g}", min_score, max_score);
  if (expected.groups.empty() && misses(*result.score))
    return fmt::format("it scores {:g}, not {}", *result.score, wanted);
  for (const GroupScore& group : result.groups) {
    if (expected.groups.contains(group.name) && misses(group.score))
      return fmt::format("it scores {:g} on {}, not {}", group.score, group.name, wanted);
  }
  return std::nullopt;
}

// Checks that the solution solves all the wanted groups, and no other group that has points.
std::optional<std::string> groups_mismatch(const std::set<std::string>& wanted, const Judgement& result) {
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

// Checks that the lowest credit on the tests in the expectation's scope is within the expected range.
std::optional<Mismatch> credit_mismatch(const Expectation& expected, const Judgement& result) {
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
             ? unexpected_verdict(*worst)
             : Mismatch(fmt::format("it gets partial credit on {}: {}", worst->name, worst->message),
                        worst->evidence);
}

// Returns the first way in which the result differs from one expectation. A result with only partial credit
// counts as WA.
std::optional<Mismatch> expectation_mismatch(const Expectation& expected, const Judgement& result) {
  const std::vector<TestResult>& tests = result.tests;
  const auto partial = std::ranges::find_if(
      tests, [](const TestResult& test) { return test.verdict == Verdict::accepted && test.credit < 1; });
  const bool only_partly = result.verdict == Verdict::accepted && partial != tests.end();
  if (!expected.overall.empty() &&
      !expected.overall.contains(only_partly ? Verdict::wrong_answer : result.verdict)) {
    if (only_partly)
      return Mismatch(fmt::format("it gets only partial credit on {}: {}", partial->name, partial->message),
                      partial->evidence);
    return result.first_failure() != nullptr ? unexpected_verdict(*result.first_failure())
                                             : Mismatch("it passes every test");
  }
  bool has_required_verdict = expected.required.empty();
  bool has_expected_message = expected.message.empty();
  for (const TestResult& test : tests) {
    if (test.verdict == Verdict::skipped || !expected.scope.covers(test.name)) continue;
    has_expected_message |= contains(test.remarks.empty() ? test.message : test.remarks, expected.message);
    if (!expected.permitted.empty() && !expected.permitted.contains(test.verdict))
      return unexpected_verdict(test);
    has_required_verdict |= expected.required.contains(test.verdict);
    if (has_required_verdict && expected.ends_at_required) break;
  }
  const std::string tests_meant = expected.scope.names ? "test of " + quote(expected.scope.pattern) : "test";
  if (!has_required_verdict) return fmt::format("no {} gives it {}", tests_meant, to_text(expected.required));
  if (!has_expected_message)
    return fmt::format("on no {} does the checker say {}", tests_meant, quote(expected.message));
  if (expected.min_credit) {
    if (auto difference = credit_mismatch(expected, result)) return difference;
  }
  if (expected.solves) {
    if (auto difference = groups_mismatch(*expected.solves, result)) return difference;
  }
  return score_mismatch(expected, result);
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
    if (std::optional<Mismatch> difference = expectation_mismatch(expected, result)) return difference;
  }
  return std::nullopt;
}

}  // namespace judge
