// The check `solutions`, which judges the solutions that come with the problem and compares each result with
// the expected one.

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/validate/checks.h"
#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/text.h"
#include "judge/exchange/test_files.h"
#include "judge/service/local_service.h"

namespace judge {
namespace {

using Status = SolutionOutcome::Status;

// Builds a solution. Returns nothing if the solution is skipped or does not compile, and records the reason
// in `outcome`.
std::optional<Solution> build(const Validation& validation, const ProblemSources& reader,
                              SolutionOutcome& outcome) {
  outcome.remark = outcome.known->unsupported_reason;
  if (!outcome.remark.empty()) return std::nullopt;
  try {
    const Sources sources = reader.solution(outcome.known->file);
    const Build build = validation.evaluator.build(sources);
    outcome.status = Status::ok;
    outcome.result = {.solution = outcome.known->file.path,
                      .language = sources.language->id,
                      .verdict = build.program ? Verdict::accepted : Verdict::compile_error,
                      .message = build.message};
    if (!build.program) return std::nullopt;
    return Solution{outcome.known->name, sources, build};
  } catch (const UserError& error) {
    outcome.remark = without_path(error, outcome.known->file);
    return std::nullopt;
  }
}

enum class TestsToRun { until_first_failure_of_group, all };

// Runs the solution on tests that it has not run yet, and updates its verdict.
void run_more(const Validation& validation, const Solution& solution, TestsToRun which,
              SolutionOutcome& outcome) {
  std::vector<TestResult>& results = outcome.result.tests;
  std::map<size_t, std::vector<size_t>> by_group;
  for (size_t index = 0; index < results.size(); ++index) {
    if (results[index].verdict == Verdict::skipped) by_group[validation.tests[index].group].push_back(index);
  }
  LocalService service(validation.evaluator);
  for (const auto& [group, indices] : by_group) {
    Judgement part = service.judge({borrowed(validation.prepared),
                                    [&] { return solution; },
                                    {.tests = indices,
                                     .has_follow_up = true,
                                     .all = which == TestsToRun::all,
                                     .activity = "running " + outcome.known->name}});
    for (const size_t index : indices) results[index] = std::move(part.tests[index]);
  }
  outcome.result.verdict = Verdict::accepted;
  summarize(validation.prepared, outcome.result);
}

std::vector<GroupOutcome> by_group(const Validation& validation, const Judgement& judgement) {
  const std::vector<TestResult>& results = judgement.tests;
  std::vector<GroupOutcome> groups(validation.problem.groups.size());
  for (size_t index = 0; index < results.size(); ++index) {
    for (const size_t number : validation.tests[index].plan->groups()) {
      GroupOutcome& group = groups[number];
      group.group = validation.problem.groups[number].name;
      if (!is_failure(group.verdict) && results[index].verdict != Verdict::skipped)
        group.verdict = results[index].verdict;
      group.cpu = std::max(group.cpu, results[index].usage.cpu);
    }
  }
  for (GroupOutcome& group : groups) {
    const auto scored = std::ranges::find(judgement.groups, group.group, &GroupScore::name);
    if (!judgement.score || scored == judgement.groups.end()) continue;
    group.score = scored->score;
    group.max_score = scored->max_score;
  }
  std::erase_if(groups, [](const GroupOutcome& group) { return group.group.empty(); });
  return groups;
}

void judge_solution(const Validation& validation, const std::optional<Solution>& solution,
                    SolutionOutcome& outcome) {
  if (solution) {
    outcome.result.tests.resize(validation.tests.size());
    run_more(validation, *solution,
             outcome.known->runs_every_test ? TestsToRun::all : TestsToRun::until_first_failure_of_group,
             outcome);
    // A required verdict may occur only after a group's first failure, so run the skipped tests before
    // reporting a mismatch.
    const auto requires_some_result = [](const Expectation& expected) {
      return !expected.required.empty() || expected.min_credit;
    };
    const std::vector<Expectation>& expectations = outcome.known->expectations;
    if (find_mismatch(*outcome.known, outcome.result) &&
        std::ranges::any_of(expectations, requires_some_result))
      run_more(validation, *solution, TestsToRun::all, outcome);
    outcome.groups = by_group(validation, outcome.result);
  }
  if (const std::optional<Mismatch> difference = find_mismatch(*outcome.known, outcome.result)) {
    outcome.status = Status::mismatch;
    outcome.remark = difference->message;
    const TestResult* failure = outcome.result.first_failure();
    outcome.evidence = difference->evidence || failure == nullptr ? difference->evidence : failure->evidence;
  }
}

std::string advice_on_mismatch(const Problem& problem, const SolutionOutcome& outcome) {
  const auto is_stated = [](const Expectation& expected) {
    return expected.score || expected.solves || expected.scope.names;
  };
  if (outcome.result.verdict == Verdict::judge_error) return "Fix the program that is named.";
  if (std::ranges::any_of(outcome.known->expectations, is_stated))
    return "Fix it or the tests, or change what is expected of it.";
  if (outcome.result.verdict != Verdict::accepted)
    return "Fix it or the test, or move it to the right folder.";

  return fmt::format(
      "Add a test that catches it ('judge validate --harden{}' looks for one), or move it to the right "
      "folder.",
      why_tests_cannot_be_saved(problem) ? "" : " --save");
}

Finding mismatch_finding(const Problem& problem, const SolutionOutcome& outcome) {
  const std::string advice = advice_on_mismatch(problem, outcome);
  return {
      Severity::error,
      fmt::format("{} should get {}, but {}", outcome.known->name, outcome.known->expected, outcome.remark),
      advice,
      std::nullopt,
      outcome.evidence,
      outcome.known->name};
}

}  // namespace

void check_solutions(Validation& validation, Check& check) {
  const std::vector<KnownSolution>& known = validation.problem.solutions;
  if (known.empty()) return check.skip("the problem comes with none");
  const ProblemSources reader(validation.evaluator.languages, validation.problem);
  std::vector<SolutionOutcome> outcomes(known.size());
  std::vector<std::optional<Solution>> solutions(known.size());
  validation.evaluator.for_each("compiling solutions", known.size(), [&](size_t index) {
    outcomes[index].known = &known[index];
    solutions[index] = build(validation, reader, outcomes[index]);
  });
  std::map<Status, size_t> counts;
  for (size_t index = 0; index < known.size(); ++index) {
    SolutionOutcome& outcome = outcomes[index];
    if (outcome.status == Status::skipped) {
      check.warn(fmt::format("{} is skipped: {}", known[index].name, outcome.remark), "");
    } else {
      judge_solution(validation, solutions[index], outcome);
    }
    const std::shared_ptr<const Program> program =
        solutions[index] ? solutions[index]->build.value().program : nullptr;
    if (outcome.status == Status::mismatch)
      check.findings.push_back(mismatch_finding(validation.problem, outcome));
    if (outcome.status == Status::mismatch && outcome.result.verdict == Verdict::accepted &&
        !known[index].passes_every_test())
      validation.uncaught.push_back(
          {known[index].name,
           {reader.solution(known[index].file), {program, solution_limits(validation.prepared.limits)}}});
    if (program) validation.solutions[&known[index]] = program;
    ++counts[outcome.status];
  }
  validation.report.solutions = std::move(outcomes);
  check.summary =
      fmt::format("{} of {} as expected", counts[Status::ok], pluralize(known.size(), "solution"));
  if (counts[Status::skipped] > 0) check.summary += fmt::format(", {} skipped", counts[Status::skipped]);
}

}  // namespace judge
