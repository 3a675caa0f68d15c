#include "judge/evaluator/grade.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/evaluator/tree_standing.h"

namespace judge {
namespace {

// A package can state a maximum that is less than its tests add up to.
std::optional<std::string> excess_of(const SolutionResult& result) {
  constexpr double kRounding = 1e-4;
  std::vector<GroupScore> scores = result.groups;
  scores.push_back({.name = "the problem", .score = result.score.value(), .max_score = result.max_score});
  for (const GroupScore& each : scores) {
    if (each.max_score > 0 && each.score > each.max_score + kRounding)
      return fmt::format("the score {:g} is above the maximum of {:g} for {}", each.score, each.max_score,
                         each.name);
  }
  return std::nullopt;
}

}  // namespace

std::unique_ptr<Scorer> fresh_standing(const Problem& problem, const std::vector<Test>& tests) {
  std::vector<size_t> groups;
  std::vector<const PlannedTest*> plans;
  groups.reserve(tests.size());
  plans.reserve(tests.size());
  for (const Test& test : tests) groups.push_back(plans.emplace_back(test.plan)->group);
  if (problem.groups.front().nesting) return std::make_unique<TreeStanding>(problem, std::move(plans));
  return std::make_unique<Standing>(problem.groups, std::move(groups));
}

Mark mark_of(const TestResult& result) {
  return {result.credit, result.verdict == Verdict::accepted, result.points};
}

TestResult run_test(const Trial& trial, size_t worker, const Test& test) {
  try {
    return trial.run(worker, test.stimulus(), test.answer.blob());
  } catch (const JudgeError& error) {
    return {.verdict = Verdict::judge_error, .message = error.what()};
  }
}

void run_again(const Trial& trial, size_t worker, const Test& test, TestResult& result) {
  TestResult second = run_test(trial, worker, test);
  // Noise only ever adds time, so the faster run is the truer.
  if (second.usage.cpu < result.usage.cpu) result = std::move(second);
  result.rerun = true;
}

bool calls_for_notes(const SolutionResult& result, bool looks_like_class) {
  if (result.verdict != Verdict::wrong_answer) return false;
  const std::shared_ptr<const Evidence>& evidence = result.first_failure()->evidence;
  return looks_like_class || (evidence && evidence->output.total_lines == 0);
}

void summarize(const Problem& problem, const std::vector<Test>& tests, SolutionResult& result) {
  const std::unique_ptr<Scorer> standing = fresh_standing(problem, tests);
  const TestResult* decisive = result.first_failure();
  for (size_t index = 0; index < result.tests.size(); ++index) {
    const TestResult& test = result.tests[index];
    if (test.verdict == Verdict::skipped) continue;
    // A score that hangs on a test the judge could not run is unknown.
    if (test.verdict == Verdict::judge_error && decisive->verdict != Verdict::judge_error &&
        standing->matters(index))
      decisive = &test;
    standing->record(index, mark_of(test));
  }
  if (decisive != nullptr) {
    result.verdict = decisive->verdict;
    result.message = decisive->name + ": " + decisive->message;
  }
  result.max_score = standing->max_score();
  result.groups = standing->group_scores();
  if (result.verdict == Verdict::judge_error || !problem.has_scores) return;
  result.score = standing->score();
  if (const std::optional<std::string> excess = excess_of(result)) {
    result.verdict = Verdict::judge_error;
    result.message = *excess;
    result.score.reset();
  }
}

}  // namespace judge
