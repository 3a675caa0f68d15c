#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "judge/commands/validate/checks.h"
#include "judge/commands/validate/mutations.h"
#include "judge/core/support/text.h"
#include "judge/core/support/units.h"

namespace judge {
namespace {

struct Mutant {
  enum class Fate { untried, not_compiled, killed, same_program, survived };

  Mutation mutation;
  Fate fate = Fate::untried;
  std::shared_ptr<const Program> program;  // if it survives, and is needed again
  std::optional<size_t> caught_by;         // one of the pool's inputs, that tells it from the reference
};
using Fate = Mutant::Fate;

// Takes the kinds in turn, each spread over the source, so that a run that is cut short has some of
// everything.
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
    FileSet own;
    for (const auto& origin : sources_.origins) own[origin.first] = sources_.files.at(origin.first);
    for (Mutation& mutation : find_mutations(own, sources_.language->syntax))
      mutants_.push_back({std::move(mutation)});
    // A mutant is held to the problem's limits, as far as the reference itself keeps well within them.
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
      if (out_of_time() && turn >= validation_.evaluator.cores.thread_count()) return;
      validation_.evaluator.progress(fmt::format("mutants, {} killed", killed.load()), turn, order.size());
      Mutant& mutant = mutants_[order[turn]];
      mutant.fate = try_mutant(mutant);
      if (mutant.fate == Fate::killed) ++killed;
    });
    MutationScore score{.killed = killed};
    for (const Mutant& mutant : mutants_) {
      score.untried += mutant.fate == Fate::untried ? 1 : 0;
      score.not_compiled += mutant.fate == Fate::not_compiled ? 1 : 0;
      if (mutant.fate != Fate::same_program && mutant.fate != Fate::survived) continue;
      Survivor& survivor = score.survivors.emplace_back(describe(mutant));
      if (const std::optional<Counterexample> caught = catch_simply(mutant))
        check.findings.push_back(gap(*caught, survivor));
      if (survivor.input || !mutant.program) continue;
      Sources changed = sources_;
      mutate(mutant.mutation, changed.files);
      validation_.uncaught.push_back({fmt::format("changing {} at {}:{}:{}", survivor.change,
                                                  survivor.file.native(), survivor.line, survivor.column),
                                      std::move(changed),
                                      {mutant.program, limits_, true},
                                      score.survivors.size() - 1});
    }
    return score;
  }

  [[nodiscard]] size_t pool_size() const { return cases_.size(); }

 private:
  [[nodiscard]] bool out_of_time() const { return watch_.elapsed() > validation_.options.mutation_budget; }

  // A checker that gives no verdict on a mutant has not accepted it. The checker's own check reports that.
  [[nodiscard]] std::optional<size_t> first_failure(const Invocation& invocation,
                                                    const PreparedProblem& problem,
                                                    const std::vector<size_t>& tests) const {
    const auto fails = [](const TestResult& result) { return result.credit < 1; };
    const auto failure = first_test_where(validation_.evaluator, problem, invocation, tests, fails);
    return failure ? std::optional(failure->first) : std::nullopt;
  }

  Fate try_mutant(Mutant& mutant) const {
    Sources changed = sources_;
    mutate(mutant.mutation, changed.files);
    const Build build = validation_.evaluator.build(changed);
    if (!build.program) return Fate::not_compiled;
    if (build.program->fingerprint() == fingerprint_) return Fate::same_program;
    const Invocation invocation{build.program, limits_, true};
    if (first_failure(invocation, validation_.prepared, tests_)) return Fate::killed;
    mutant.caught_by = first_failure(invocation, pool_, cases_);
    if (mutant.caught_by || validation_.options.harden) mutant.program = build.program;
    return Fate::survived;
  }

  // Prefers an input that closes an earlier gap, so that few tests are added.
  std::optional<Counterexample> catch_simply(const Mutant& mutant) {
    if (!mutant.caught_by) return std::nullopt;
    validation_.evaluator.progress("confirming the gaps");
    const Oracle oracle(pool_, Oracle::Solvers::reference);
    SkippedInputs skipped;
    const DifferentialTest differential{
        validation_.evaluator, pool_, {mutant.program, limits_, true}, oracle, skipped};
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
            .same_program = mutant.fate == Fate::same_program};
  }

  Finding gap(const Counterexample& caught, Survivor& survivor) const {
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
  std::vector<size_t> tests_;
  PreparedProblem pool_;
  std::vector<size_t> cases_;  // of the pool
  Limits limits_;
  std::string fingerprint_;  // of the reference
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
               "Read them for slips that the tests should catch.");
  }
  if (score.untried > 0) {
    check.warn(fmt::format("the time ran out with {} untried", pluralize(score.untried, "mutation")),
               "Give it longer with --mutate-for; what has been compiled is cached.");
  }
}

}  // namespace judge
