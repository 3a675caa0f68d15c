// The check `brute`, which compares the reference with the problem's brute force. If the brute force's range
// has few enough inputs, every one of them is tried. Otherwise the time is split between the problem's tests
// in that range and a stress test.

#include <fmt/core.h>

#include "judge/commands/validate/checks.h"
#include "judge/core/support/text.h"
#include "judge/core/support/units.h"
#include "judge/search/stress/enumerate_inputs.h"
#include "judge/search/stress/search.h"

namespace judge {
namespace {

// No machine runs more cases than this in a second, so there is no point in enumerating more.
constexpr uint64_t kMaxCasesPerSecond = 20'000;
constexpr uint64_t kMaxEnumerated = 1'000'000;

// The outcome of comparing one program with the brute force.
struct Agreement {
  std::optional<Counterexample> disagreement;
  // The number of inputs that were valid and that the brute force answered.
  size_t cases = 0;
  // Whether every input in the brute force's range was tried.
  bool complete = false;
};

// Compares the programs on inputs 0 to count - 1. Once a fifth of the budget is spent, it gives up if the
// pace so far shows that the whole list would take more than 1.5 times the budget.
Agreement try_each(const DifferentialTest& differential, size_t count,
                   const std::function<Blob(size_t)>& input, Duration budget) {
  const Stopwatch watch;
  const auto should_run = [&](size_t number) {
    const double share = static_cast<double>(number + 1) / static_cast<double>(count);
    const Duration elapsed = watch.elapsed();
    return number < count && elapsed <= budget && (elapsed <= budget / 5 || elapsed <= 1.5 * share * budget);
  };
  StressResult result;
  differential.skipped.reset();
  search(differential,
         {.input = [&](size_t number) { return Case{input(number)}; },
          .should_run = should_run,
          .activity = [] { return "comparing with the brute force"; }},
         result);
  return {std::move(result.counterexample),
          result.cases - std::min(result.cases, differential.skipped.count()),
          result.cases == count && differential.skipped.unanswered == 0};
}

Agreement compare_solvers(const Validation& validation, const DifferentialTest& differential,
                          Duration budget) {
  const Problem& problem = validation.problem;
  const Stopwatch watch;
  if (problem.input) {
    const auto seconds = static_cast<uint64_t>(std::chrono::ceil<std::chrono::seconds>(budget).count());
    if (const auto all = enumerate(*problem.input, problem.brute_range,
                                   std::min(kMaxEnumerated, seconds * kMaxCasesPerSecond))) {
      Agreement result = try_each(
          differential, all->size(), [&](size_t number) { return (*all)[number]; }, budget);
      if (result.complete || result.disagreement) return result;
    }
  }
  std::vector<size_t> tests = by_size(validation.tests);
  std::erase_if(
      tests, [&](size_t test) { return !differential.oracle.covers(validation.tests[test].input.text()); });
  const auto input_of = [&](size_t number) { return validation.tests[tests[number]].input.blob(); };
  Agreement result = try_each(differential, tests.size(), input_of, budget / 2);
  result.complete = false;
  if (result.disagreement || !problem.input) return result;

  const StressOptions options{.seed = validation.options.seed,
                              .only_for_brute = true,
                              .max_time = std::max(budget - watch.elapsed(), budget / 2)};
  StressResult stressed;
  differential.skipped.reset();
  search(differential, CaseSource(validation.evaluator, problem, options), options, stressed);
  return {std::move(stressed.counterexample),
          result.cases + stressed.cases - std::min(stressed.cases, differential.skipped.count())};
}

}  // namespace

void check_against_brute_force(Validation& validation, Check& check) {
  const ProblemPrograms& programs = validation.programs;
  if (!programs.reference) return check.skip(kNoReference);
  if (!validation.problem.brute)
    return check.skip("the problem has no 'brute', so there is nothing to compare the reference with");
  if (!programs.brute) return check.skip("the brute force does not compile");
  const Oracle oracle(validation.prepared, Oracle::Solvers::brute_force);
  SkippedInputs skipped;
  // An interactive problem has no answers to compare, so the interactor has to accept both programs instead.
  std::vector<const ProblemProgram*> solvers{&*programs.reference};
  if (programs.interactor) solvers.push_back(&*programs.brute);

  Agreement total{.cases = SIZE_MAX, .complete = true};
  for (const ProblemProgram* solver : solvers) {
    const DifferentialTest differential{
        .evaluator = validation.evaluator,
        .problem = validation.prepared,
        .solution = solver->invocation(),
        .oracle = oracle,
        .skipped = skipped,
        .checks_both_ways = !programs.checkers.empty() && !programs.interactor};
    Agreement result =
        compare_solvers(validation, differential, validation.options.brute_budget / std::ssize(solvers));
    if (result.disagreement) {
      const Counterexample found = validation.shrunk(differential, std::move(*result.disagreement));
      const auto& other_program = programs.interactor ? programs.interactor : programs.brute;
      const std::string what = found.result.verdict != Verdict::wrong_answer
                                   ? fmt::format("gets {}", code_of(found.result.verdict))
                                   : "disagrees with " + other_program->title();
      check.findings.push_back(finding_of(
          found, Severity::error, fmt::format("{} {}: {}", solver->title(), what, found.result.message),
          "Work this input out by hand, and correct whichever is wrong."));
      return;
    }
    total = {.cases = std::min(total.cases, result.cases), .complete = total.complete && result.complete};
  }
  if (total.cases == 0) {
    return check.warn("the brute force answered no input in time",
                      "Give 'brute' a 'with' range that it can handle, or validate with a longer --for.");
  }
  if (total.complete) {
    validation.report.enumerated = total.cases;
    check.summary = fmt::format("agrees with the reference on every input of its range: all {}", total.cases);
    return;
  }
  const char* why_incomplete = validation.problem.input
                                   ? "its range is too large to try in full"
                                   : "without a description of the input, there are only the tests to try";
  check.summary =
      fmt::format("agrees with the reference on {}; {}", pluralize(total.cases, "input"), why_incomplete);
}

}  // namespace judge
