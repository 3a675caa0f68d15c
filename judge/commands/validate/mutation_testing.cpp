// The check `mutants`, which measures how strong the tests are. A mutant is the reference with one small
// change. A mutant that fails a test is "killed". One that passes every test is a "survivor", and is then run
// on a pool of generated inputs. If one of those makes it fail, the tests have a "gap". Otherwise the
// survivor is "undistinguished", which usually means that the change is harmless.

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "judge/commands/validate/checks.h"
#include "judge/commands/validate/mutations.h"
#include "judge/core/support/text.h"
#include "judge/core/support/units.h"

namespace judge {
namespace {

// One changed copy of the reference, and what became of it.
struct Mutant {
  enum class Outcome { untried, not_compiled, killed, same_program, survived };

  Mutation mutation;
  Outcome outcome = Outcome::untried;
  // The compiled mutant. It is kept only if the mutant survives and will be run again.
  std::shared_ptr<const Program> program;
  // The index of an input in the pool on which the mutant fails.
  std::optional<size_t> caught_by;
};
using Outcome = Mutant::Outcome;

// Returns the order in which to try the mutants. It alternates between the kinds of mutation, and shuffles
// each kind, so that a run that is cut short has tried a bit of everything. The mutation that changes many
// places at once comes first.
std::vector<size_t> order_of(const std::vector<Mutant>& mutants) {
  std::vector<size_t> order(mutants.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [](size_t a, size_t b) { return input::mix64(a + 1) < input::mix64(b + 1); });
  std::map<Mutation::Kind, size_t> taken;
  std::vector<size_t> turn(mutants.size());
  for (const size_t index : order) {
    const Mutation& mutation = mutants[index].mutation;
    turn[index] = mutation.replacements.size() > 1 ? 0 : ++taken[mutation.kind];
  }
  std::ranges::stable_sort(order, [&](size_t a, size_t b) { return turn[a] < turn[b]; });
  return order;
}

class MutationTest {
 public:
  MutationTest(Validation& validation, Sources sources, const LongestRun& on_tests)
      : validation_(validation),
        sources_(std::move(sources)),
        tests_(by_size(validation.tests)),
        pool_(case_pool(validation)),
        cases_(by_size(pool_.tests)) {
    FileSet mutable_files;
    for (const auto& origin : sources_.origins) mutable_files[origin.first] = sources_.files.at(origin.first);
    for (Mutation& mutation : find_mutations(mutable_files, sources_.language->syntax))
      mutants_.push_back({std::move(mutation)});
    // A mutant runs under the problem's limits, raised where necessary to three times the reference's time
    // and twice its memory.
    ProblemLimits limits = validation.problem.limits;
    const Invocation reference = validation.programs.reference->invocation();
    fingerprint_ = reference.program->fingerprint();
    for (const LongestRun& longest :
         {on_tests, longest_run(validation.evaluator, pool_, reference, cases_, "timing the reference")}) {
      limits.time = std::max(limits.time, 3 * longest.cpu);
      limits.memory = std::max(limits.memory, longest.memory * 2);
    }
    limits_ = solution_limits(limits);
  }

  MutationScore run(Check& check) {
    const std::vector<size_t> order = order_of(mutants_);
    std::atomic<size_t> killed = 0;
    validation_.evaluator.cores.for_each(order.size(), [&](size_t turn) {
      // Each core tries at least one mutant, however short the time is.
      if (out_of_time() && turn >= validation_.evaluator.cores.thread_count()) return;
      validation_.evaluator.progress(fmt::format("mutants, {} killed", killed.load()), turn, order.size());
      Mutant& mutant = mutants_[order[turn]];
      mutant.outcome = try_mutant(mutant);
      if (mutant.outcome == Outcome::killed) ++killed;
    });
    MutationScore score{.killed = killed};
    for (const Mutant& mutant : mutants_) {
      if (mutant.outcome == Outcome::untried) ++score.untried;
      if (mutant.outcome == Outcome::not_compiled) ++score.not_compiled;
      if (mutant.outcome != Outcome::same_program && mutant.outcome != Outcome::survived) continue;
      Survivor& survivor = score.survivors.emplace_back(describe(mutant));
      if (const std::optional<Counterexample> caught = find_small_counterexample(mutant))
        check.findings.push_back(report_gap(*caught, survivor));
      if (survivor.input || !mutant.program) continue;
      Sources changed = sources_;
      mutate(mutant.mutation, changed.files);
      validation_.uncaught.push_back({fmt::format("changing {} at {}:{}:{}", survivor.change,
                                                  survivor.file.native(), survivor.line, survivor.column),
                                      {std::move(changed), invocation_of(mutant.program)},
                                      score.survivors.size() - 1});
    }
    return score;
  }

  [[nodiscard]] size_t pool_size() const { return cases_.size(); }

 private:
  [[nodiscard]] Invocation invocation_of(std::shared_ptr<const Program> program) const {
    return {.program = std::move(program), .limits = limits_, .may_fork = true};
  }

  [[nodiscard]] bool out_of_time() const { return watch_.elapsed() > validation_.options.mutation_budget; }

  // Returns the first of the tests on which the mutant does not get full credit. A crash of the checker
  // counts as a failure here, and the check `checker` reports it.
  [[nodiscard]] std::optional<size_t> first_failure(const Invocation& invocation,
                                                    const PreparedProblem& problem,
                                                    const std::vector<size_t>& tests) const {
    const auto fails = [](const TestResult& result) { return result.credit < 1; };
    const auto failure = first_test_where(validation_.evaluator, problem, invocation, tests, fails);
    return failure ? std::optional(failure->first) : std::nullopt;
  }

  Outcome try_mutant(Mutant& mutant) const {
    Sources changed = sources_;
    mutate(mutant.mutation, changed.files);
    const Build build = validation_.evaluator.build(changed);
    if (!build.program) return Outcome::not_compiled;
    if (build.program->fingerprint() == fingerprint_) return Outcome::same_program;
    const Invocation invocation = invocation_of(build.program);
    if (first_failure(invocation, validation_.prepared, tests_)) return Outcome::killed;
    mutant.caught_by = first_failure(invocation, pool_, cases_);
    if (mutant.caught_by || validation_.options.harden) mutant.program = build.program;
    return Outcome::survived;
  }

  // Confirms that a survivor fails, and returns a small input on which it does. Inputs that close earlier
  // gaps are tried first, so that few tests are added.
  std::optional<Counterexample> find_small_counterexample(const Mutant& mutant) {
    if (!mutant.caught_by) return std::nullopt;
    validation_.evaluator.progress("confirming the gaps");
    const Oracle oracle(pool_, Oracle::Solvers::reference);
    SkippedInputs skipped;
    const DifferentialTest differential{validation_.evaluator, pool_, invocation_of(mutant.program), oracle,
                                        skipped};
    for (const Counterexample& earlier : validation_.extra_counterexamples) {
      if (auto failure = fails_reliably(differential, earlier.input)) return failure;
    }
    std::optional<Counterexample> failure =
        fails_reliably(differential, pool_.tests[*mutant.caught_by].input.text());
    if (!failure) return std::nullopt;
    if (!out_of_time()) {
      if (auto simpler = fails_reliably(differential, validation_.shrunk(differential, *failure).input))
        failure = std::move(simpler);
    }
    differential.cross_check(*failure);
    validation_.extra_counterexamples.push_back(*failure);
    return failure;
  }

  [[nodiscard]] Survivor describe(const Mutant& mutant) const {
    const Replacement& place = mutant.mutation.replacements.front();
    const std::string_view text = sources_.files.at(place.file);
    const std::string_view before = text.substr(0, place.offset);
    const size_t line_start = before.rfind('\n') + 1;
    const std::string_view line = text.substr(line_start, text.find('\n', place.offset) - line_start);
    return {.file = shortest_path(sources_.origins.at(place.file)),
            .line = static_cast<int>(std::ranges::count(before, '\n')) + 1,
            .column = static_cast<int>(place.offset - line_start) + 1,
            .change = mutant.mutation.change,
            .source_line = std::string(trim(line)),
            .indent = static_cast<int>(line.find_first_not_of(" \t")),
            .same_program = mutant.outcome == Outcome::same_program};
  }

  // Makes the finding for a gap, and saves the input as a test if --save was given.
  Finding report_gap(const Counterexample& caught, Survivor& survivor) const {
    survivor.input = caught.input;
    Finding finding = finding_of(
        caught, Severity::error,
        fmt::format("gap at {}:{}:{}: changing {} passes every test, but gets {} on this input\n  {}",
                    survivor.file.native(), survivor.line, survivor.column, survivor.change,
                    code_of(caught.result.verdict), survivor.source_line),
        "");
    survivor.saved = validation_.close_gap(caught, finding);
    return finding;
  }

  const Stopwatch watch_;
  Validation& validation_;
  Sources sources_;
  // The indices of the problem's tests, smallest first.
  std::vector<size_t> tests_;
  // The problem with generated inputs in place of its tests.
  PreparedProblem pool_;
  // The indices of the pool's inputs, smallest first.
  std::vector<size_t> cases_;
  Limits limits_;
  // The fingerprint of the compiled reference. A mutant with the same fingerprint is the same program.
  std::string fingerprint_;
  std::vector<Mutant> mutants_;
};

}  // namespace

void check_mutants(Validation& validation, Check& check) {
  if (!validation.programs.reference) return check.skip(kNoReference);
  Sources sources = validation.programs.reference->sources();
  if (sources.language->syntax != Syntax::c && sources.language->syntax != Syntax::python)
    return check.skip("only C, C++ and Python references can be mutated, not " + sources.language->name);
  const Invocation reference = validation.programs.reference->invocation();
  const LongestRun run = longest_run(validation.evaluator, validation.prepared, reference,
                                     by_size(validation.tests), "timing the reference");
  if (!run.failed.empty())
    return check.skip("the reference itself fails " + run.failed + ", and so would every mutant");

  const Stopwatch watch;
  MutationTest test(validation, std::move(sources), run);
  const MutationScore& score = validation.report.mutants.emplace(test.run(check));
  validation.spent_on_mutants = watch.elapsed();
  check.summary =
      fmt::format("{}: {} killed by the tests, {}, {} undistinguished{}", pluralize(score.total(), "mutant"),
                  score.killed, pluralize(score.gaps(), "gap"), score.undistinguished(),
                  test.pool_size() > 0 ? " by " + pluralize(test.pool_size(), "more input") : "");
  if (score.total() == 0 && score.untried == 0)
    check.skip("the reference has nothing that these mutations change");
  if (!validation.problem.input && score.undistinguished() > 0) {
    check.warn("the survivors were not stress tested, because the problem does not describe its input",
               "Look through them for mistakes that the tests should catch.");
  }
  if (score.untried > 0) {
    check.warn(fmt::format("the time ran out with {} untried", pluralize(score.untried, "mutation")),
               "Give it longer with --mutate-for; what has been compiled is cached.");
  }
}

}  // namespace judge
