#include <fmt/core.h>

#include "judge/input/enumerate.h"
#include "judge/stress/search.h"
#include "judge/support/parallel.h"
#include "judge/support/stopwatch.h"
#include "judge/support/text.h"
#include "judge/validate/checks.h"

namespace judge {
namespace {

// No machine gets through more in a second.
constexpr uint64_t kMostCasesASecond = 20'000;
constexpr uint64_t kMostEnumerated = 1'000'000;

struct Comparing {
  std::optional<Counterexample> disagreement;
  size_t cases = 0;  // that were valid and that the brute force answered
  bool complete = false;
};

// Gives up early if the inputs will not all be done in time.
Comparing try_each(const Contest& contest, const std::vector<std::string>& inputs, Duration budget) {
  const Stopwatch watch;
  std::vector<std::optional<Counterexample>> failures(inputs.size());
  std::atomic<bool> stop = false;
  std::atomic<size_t> done = 0;
  contest.tally.reset();
  parallel_for(contest.trial.kit.engine.jobs(), inputs.size(), [&](size_t worker, size_t index) {
    const double share = static_cast<double>(index + 1) / static_cast<double>(inputs.size());
    const Duration elapsed = watch.elapsed();
    if (elapsed > budget || (elapsed > budget / 5 && elapsed > 1.5 * share * budget)) stop = true;
    if (stop) return;
    contest.trial.kit.engine.progress("comparing with the brute force", index, inputs.size());
    failures[index] = contest.try_input(worker, inputs[index]);
    if (failures[index]) stop = true;
    ++done;
  });
  Comparing result{.cases = done - contest.tally.skipped(),
                   .complete = done == inputs.size() && contest.tally.unanswered == 0};
  for (std::optional<Counterexample>& failure : failures) {
    if (failure && !result.disagreement) result.disagreement = std::move(failure);
  }
  return result;
}

Comparing compare_solvers(const Subject& subject, const Contest& contest, Duration budget) {
  const Problem& problem = subject.problem;
  const Stopwatch watch;
  std::vector<std::string> inputs;
  if (problem.input) {
    const auto seconds = static_cast<uint64_t>(std::chrono::ceil<std::chrono::seconds>(budget).count());
    if (const auto all = enumerate(*problem.input, problem.brute_range,
                                   std::min(kMostEnumerated, seconds * kMostCasesASecond))) {
      Comparing result = try_each(contest, *all, budget);
      if (result.complete || result.disagreement) return result;
    }
  }
  for (const Test* test : subject.tests_by_size()) {
    if (std::string input = test->input.load(); contest.oracle.covers(input))
      inputs.push_back(std::move(input));
  }
  Comparing result = try_each(contest, inputs, budget / 2);
  result.complete = false;
  if (result.disagreement || !problem.input) return result;

  const StressOptions options{.seed = subject.options.seed,
                              .only_for_brute = true,
                              .budget = std::max(budget - watch.elapsed(), budget / 2)};
  StressResult stressed;
  contest.tally.reset();
  search(contest, CaseSource(subject.engine, problem, options, {}), options, stressed);
  return {std::move(stressed.counterexample),
          result.cases + stressed.cases - std::min(stressed.cases, contest.tally.skipped())};
}

}  // namespace

void check_against_brute_force(Subject& subject, Check& check) {
  Kit& kit = subject.kit;
  if (!kit.reference) return check.skip(kNoReference);
  if (!subject.problem.brute)
    return check.skip("the problem has no 'brute', so nothing vouches for the reference");
  if (!kit.brute) return check.skip("the brute force does not compile");
  const Oracle oracle(kit, Oracle::Solvers::brute_force);
  Tally tally;
  // With an interactor there is no answer to compare, so it has to accept both.
  std::vector<const ProblemProgram*> solvers{&*kit.reference};
  if (kit.interactor) solvers.push_back(&*kit.brute);

  Comparing total{.cases = SIZE_MAX, .complete = true};
  for (const ProblemProgram* solver : solvers) {
    const Contest contest{
        {kit, solver->call()}, oracle, tally, false, !kit.checkers.empty() && !kit.interactor};
    Comparing result = compare_solvers(subject, contest, subject.options.brute_budget / std::ssize(solvers));
    if (result.disagreement) {
      const Counterexample found = subject.shrunk(contest, std::move(*result.disagreement));
      const std::string what =
          found.result.verdict != Verdict::wrong_answer
              ? fmt::format("gets {}", code_of(found.result.verdict))
              : "disagrees with " + (kit.interactor ? kit.interactor : kit.brute)->title();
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
  if (total.complete) subject.audit.enumerated = total.cases;
  check.summary =
      total.complete
          ? fmt::format("agrees with the reference on every input of its range: all {}", total.cases)
          : fmt::format("agrees with the reference on {}; {}", counted(total.cases, "input"),
                        subject.problem.input
                            ? "its range is too large to try in full"
                            : "without a description of the input, there are only the tests to try");
}

}  // namespace judge
