#include "judge/report/disclosure.h"

#include <fmt/core.h>

#include <algorithm>

namespace judge {

// ICPC's judgemessage.txt is for judges only, and in a package's dialogue even a sample's files are secret.
void disclose_example(const Problem& problem, TestResult& test) {
  const auto is_icpc = [](const ProgramFile& file) { return file.protocol == Protocol::icpc; };
  const bool secretive = std::ranges::any_of(problem.checkers, is_icpc) ||
                         (problem.interactor() != nullptr && is_icpc(*problem.interactor()));
  const bool from_checker = test.verdict == Verdict::wrong_answer || test.verdict == Verdict::accepted;
  if (test.verdict == Verdict::judge_error || (secretive && from_checker)) test.message.clear();
  test.remarks.clear();
  if (!test.evidence || !problem.is_dialogue() || !problem.conventions.tests_are_final) return;
  Evidence evidence{.diagnostics = test.evidence->diagnostics, .transcript = test.evidence->transcript};
  test.evidence = evidence.transcript ? std::make_shared<Evidence>(std::move(evidence)) : nullptr;
}

Judgement disclosed(const Problem& problem, Judgement result) {
  constexpr Duration kTick = std::chrono::milliseconds(10);
  size_t examples = 0;
  size_t others = 0;
  auto plan = problem.tests.begin();
  for (TestResult& test : result.tests) {
    plan = std::find_if(plan, problem.tests.end(),
                        [&](const PlannedTest& other) { return other.name == test.name; });
    if (plan != problem.tests.end() && plan->is_example) {
      test.name = fmt::format("Example {}", ++examples);
      disclose_example(problem, test);
    } else {
      test = {.name = fmt::format("Test {}", ++others),
              .verdict = test.verdict,
              .usage = {.cpu = (test.usage.cpu + kTick - Duration(1)) / kTick * kTick},
              .credit = test.credit};
    }
  }
  if (result.verdict == Verdict::judge_error) {
    result.message = "The judge could not grade this. It is not your fault, and it is not a zero.";
    result.groups.clear();
  } else if (const TestResult* failure = result.first_failure()) {
    result.message = fmt::format("{}: {}", failure->name,
                                 failure->message.empty() ? name_of(failure->verdict) : failure->message);
  }
  return result;
}

}  // namespace judge
