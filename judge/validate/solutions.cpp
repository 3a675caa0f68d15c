#include <fmt/core.h>

#include "judge/evaluator/schedule.h"
#include "judge/support/parallel.h"
#include "judge/support/text.h"
#include "judge/validate/checks.h"
#include "judge/validate/expectations.h"

namespace judge {
namespace {

using Status = SolutionOutcome::Status;

// Null if it is skipped or does not compile, which the outcome then says.
std::shared_ptr<const Program> build(const Subject& subject, const ProblemSources& reader,
                                     SolutionOutcome& outcome) {
  outcome.remark = outcome.known->obstacle;
  if (!outcome.remark.empty()) return nullptr;
  try {
    const Sources sources = reader.solution(outcome.known->file);
    const Build build = subject.engine.builder.build(sources);
    outcome.status = Status::ok;
    outcome.result = {.solution = outcome.known->file.path,
                      .language = sources.language->id,
                      .verdict = build.program ? Verdict::accepted : Verdict::compile_error,
                      .message = build.message};
    return build.program;
  } catch (const UserError& error) {
    outcome.remark = without_path(error, outcome.known->file);
    return nullptr;
  }
}

// Runs those of the tests that have not been run: every group up to its first failure, or else all.
void run_more(const Subject& subject, const Trial& trial, bool all, SolutionOutcome& outcome) {
  std::vector<TestResult>& results = outcome.result.tests;
  std::map<size_t, std::vector<size_t>> by_group;
  for (size_t index = 0; index < results.size(); ++index) {
    if (results[index].verdict == Verdict::skipped)
      by_group[subject.tests()[index].plan->group].push_back(index);
  }
  for (const auto& [group, indices] : by_group) {
    std::vector<Test> tests;
    for (const size_t index : indices) tests.push_back(subject.tests()[index]);
    std::vector<TestResult> fresh = Schedule(trial, tests, all, "running " + outcome.known->name).finish();
    for (size_t i = 0; i < indices.size(); ++i) results[indices[i]] = std::move(fresh[i]);
  }
  outcome.result.verdict = Verdict::accepted;
  summarize(subject.problem, subject.tests(), outcome.result);
}

std::vector<GroupOutcome> by_group(const Subject& subject, const std::vector<TestResult>& results) {
  std::vector<GroupOutcome> groups(subject.problem.groups.size());
  for (size_t index = 0; index < results.size(); ++index) {
    const size_t number = subject.tests()[index].plan->group;
    GroupOutcome& group = groups[number];
    group.group = subject.problem.groups[number].name;
    if (!is_failure(group.verdict) && results[index].verdict != Verdict::skipped)
      group.verdict = results[index].verdict;
    group.cpu = std::max(group.cpu, results[index].usage.cpu);
  }
  std::erase_if(groups, [](const GroupOutcome& group) { return group.group.empty(); });
  return groups;
}

void judge_solution(const Subject& subject, const std::shared_ptr<const Program>& program,
                    SolutionOutcome& outcome) {
  if (program) {
    const Trial trial{subject.kit, {program, solution_limits(subject.problem.limits)}};
    outcome.result.tests.resize(subject.tests().size());
    run_more(subject, trial, outcome.known->every_test, outcome);
    // The verdict that is asked for may come after another.
    const auto asks_for_some = [](const Expectation& expected) { return !expected.required.empty(); };
    const std::vector<Expectation>& expectations = outcome.known->expectations;
    if (shortfall(*outcome.known, outcome.result) &&
        std::any_of(expectations.begin(), expectations.end(), asks_for_some))
      run_more(subject, trial, true, outcome);
    outcome.groups = by_group(subject, outcome.result.tests);
  }
  if (const std::optional<std::string> how = shortfall(*outcome.known, outcome.result)) {
    outcome.status = Status::mismatch;
    outcome.remark = *how;
  }
}

Finding mismatch(const SolutionOutcome& outcome) {
  const TestResult* failure = outcome.result.first_failure();
  const char* advice = outcome.result.verdict == Verdict::accepted
                           ? "Add a test that catches it ('judge stress --save' looks for one), or move it "
                             "to the right folder."
                       : outcome.result.verdict == Verdict::judge_error
                           ? "Fix the program that is named."
                           : "Fix it or the test, or move it to the right folder.";
  return {
      Severity::error,
      fmt::format("{} should get {}, but {}", outcome.known->name, outcome.known->expected, outcome.remark),
      advice, std::nullopt, failure != nullptr ? failure->evidence : nullptr};
}

}  // namespace

void check_solutions(Subject& subject, Check& check) {
  const std::vector<KnownSolution>& known = subject.problem.solutions;
  if (known.empty()) return check.skip("the problem comes with none");
  const ProblemSources reader(subject.engine.languages, subject.problem);
  std::vector<SolutionOutcome> outcomes(known.size());
  std::vector<std::shared_ptr<const Program>> programs(known.size());
  parallel_for(subject.engine.jobs(), known.size(), [&](size_t /*worker*/, size_t index) {
    subject.engine.progress("compiling solutions", index, known.size());
    outcomes[index].known = &known[index];
    programs[index] = build(subject, reader, outcomes[index]);
  });
  std::map<Status, size_t> counts;
  for (size_t index = 0; index < known.size(); ++index) {
    SolutionOutcome& outcome = outcomes[index];
    if (outcome.status == Status::skipped) {
      check.warn(fmt::format("{} is skipped: {}", known[index].name, outcome.remark), "");
    } else {
      judge_solution(subject, programs[index], outcome);
    }
    if (outcome.status == Status::mismatch) check.findings.push_back(mismatch(outcome));
    if (programs[index]) subject.solutions[&known[index]] = programs[index];
    ++counts[outcome.status];
  }
  subject.audit.solutions = std::move(outcomes);
  check.summary = fmt::format("{} of {} as expected", counts[Status::ok], counted(known.size(), "solution"));
  if (counts[Status::skipped] > 0) check.summary += fmt::format(", {} skipped", counts[Status::skipped]);
}

}  // namespace judge
