#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "judge/exchange/test_files.h"
#include "judge/support/parallel.h"
#include "judge/support/stopwatch.h"
#include "judge/support/text.h"
#include "judge/validate/case_pool.h"
#include "judge/validate/checks.h"
#include "judge/validate/mutations.h"

namespace judge {
namespace {

struct Mutant {
  enum class Fate { untried, not_compiled, killed, same_program, survived };

  Mutation mutation;
  Fate fate = Fate::untried;
  // If one of the pool's inputs tells it from the reference.
  std::shared_ptr<const Program> program;
  const Test* caught_by = nullptr;
};
using Fate = Mutant::Fate;

// Takes the kinds in turn, each spread over the source, so that a run that is cut short has some of
// everything.
std::vector<size_t> order_of(const std::vector<Mutant>& mutants) {
  std::vector<size_t> order(mutants.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [](size_t a, size_t b) { return input::scramble(a + 1) < input::scramble(b + 1); });
  std::map<Mutation::Kind, size_t> taken;
  std::vector<size_t> turn(mutants.size());
  for (const size_t index : order) {
    const Mutation& mutation = mutants[index].mutation;
    turn[index] = mutation.replacements.size() > 1 ? 0 : ++taken[mutation.kind];
  }
  std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) { return turn[a] < turn[b]; });
  return order;
}

class MutationTest {
 public:
  MutationTest(const Subject& subject, Sources sources, const LongestRun& on_tests)
      : subject_(subject), sources_(std::move(sources)), tests_(subject.tests_by_size()), pool_(subject) {
    FileSet own;
    for (const auto& origin : sources_.origins) own[origin.first] = sources_.files.at(origin.first);
    for (Mutation& mutation : find_mutations(own, sources_.language->syntax))
      mutants_.push_back({std::move(mutation)});
    // A mutant is held to the problem's limits, as far as the reference itself keeps well within them.
    ProblemLimits limits = subject.problem.limits;
    const Call reference = subject.kit.reference->call();
    fingerprint_ = reference.program->fingerprint();
    for (const LongestRun& longest :
         {on_tests, subject.longest_run(reference, pool_.cases(), "timing the reference")}) {
      limits.time = std::max(limits.time, 3 * longest.cpu);
      limits.memory = std::max(limits.memory, longest.memory * 2);
    }
    limits_ = solution_limits(limits);
  }

  MutationScore run(Check& check) {
    const std::vector<size_t> order = order_of(mutants_);
    std::atomic<size_t> killed = 0;
    parallel_for(subject_.engine.jobs(), order.size(), [&](size_t worker, size_t turn) {
      if (out_of_time() && turn >= subject_.engine.jobs()) return;
      subject_.engine.progress(fmt::format("mutants, {} killed", killed.load()), turn, order.size());
      Mutant& mutant = mutants_[order[turn]];
      mutant.fate = try_mutant(worker, mutant);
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
    }
    return score;
  }

  [[nodiscard]] size_t pool_size() const { return pool_.cases().size(); }

 private:
  [[nodiscard]] bool out_of_time() const { return watch_.elapsed() > subject_.options.mutation_budget; }

  [[nodiscard]] Trial trial_of(std::shared_ptr<const Program> program) const {
    return {subject_.kit, {std::move(program), limits_, true}};
  }

  // A checker that gives no verdict on a mutant has not accepted it. The checker's own check reports that.
  static const Test* first_failure(const Trial& trial, size_t worker, const std::vector<const Test*>& tests) {
    for (const Test* test : tests) {
      try {
        if (trial.run(worker, test->stimulus(), test->answer.blob()).credit < 1) return test;
      } catch (const JudgeError&) {
        return test;
      }
    }
    return nullptr;
  }

  Fate try_mutant(size_t worker, Mutant& mutant) const {
    Sources changed = sources_;
    mutate(mutant.mutation, changed.files);
    const Build build = subject_.engine.builder.build(changed);
    if (!build.program) return Fate::not_compiled;
    if (build.program->fingerprint() == fingerprint_) return Fate::same_program;
    const Trial trial = trial_of(build.program);
    if (first_failure(trial, worker, tests_) != nullptr) return Fate::killed;
    mutant.caught_by = first_failure(trial, worker, pool_.cases());
    if (mutant.caught_by != nullptr) mutant.program = build.program;
    return Fate::survived;
  }

  // A failure that comes and goes would make a test that does not close the gap.
  static std::optional<Counterexample> fails_reliably(const Contest& contest, const std::string& input) {
    std::optional<Counterexample> failure;
    for (int run = 0; run < 3 && (run == 0 || failure); ++run) failure = contest.try_input(0, input);
    return failure;
  }

  // Prefers an input that closes an earlier gap, so that few tests are added.
  std::optional<Counterexample> catch_simply(const Mutant& mutant) {
    if (mutant.caught_by == nullptr) return std::nullopt;
    subject_.engine.progress("confirming the gaps");
    const Oracle oracle(subject_.kit, Oracle::Solvers::reference);
    Tally tally;
    const Contest contest{trial_of(mutant.program), oracle, tally};
    for (const std::string& input : catchers_) {
      if (auto failure = fails_reliably(contest, input)) return failure;
    }
    std::optional<Counterexample> failure = fails_reliably(contest, mutant.caught_by->input.load());
    if (!failure) return std::nullopt;
    if (!out_of_time()) {
      if (auto simpler = fails_reliably(contest, subject_.shrunk(contest, *failure).input))
        failure = std::move(simpler);
    }
    oracle.cross_check(stimulus_for(subject_.problem, failure->input), failure->expected);
    catchers_.push_back(failure->input);
    return failure;
  }

  [[nodiscard]] Survivor describe(const Mutant& mutant) const {
    const Replacement& place = mutant.mutation.replacements.front();
    const std::string_view text = sources_.files.at(place.file);
    const std::string_view before = text.substr(0, place.offset);
    const size_t line_start = before.rfind('\n') + 1;
    const std::string_view line = text.substr(line_start, text.find('\n', place.offset) - line_start);
    return {.file = shortest_path(sources_.origins.at(place.file)),
            .line = static_cast<int>(std::count(before.begin(), before.end(), '\n')) + 1,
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
        "Add the input as a test; --save does that.");
    if (!subject_.options.save) return finding;
    try {
      survivor.saved = save_test(subject_.problem, caught.input, nullptr);
      finding.severity = Severity::warning;
      finding.advice = fmt::format("Closed: the input is saved as {}.", survivor.saved.native());
    } catch (const std::runtime_error& error) {
      finding.advice = fmt::format("The input could not be saved: {}.", error.what());
    }
    return finding;
  }

  const Stopwatch watch_;
  const Subject& subject_;
  Sources sources_;
  std::vector<const Test*> tests_;
  CasePool pool_;
  Limits limits_;
  std::string fingerprint_;  // of the reference
  std::vector<Mutant> mutants_;
  std::vector<std::string> catchers_;
};

}  // namespace

void check_mutants(Subject& subject, Check& check) {
  if (!subject.kit.reference) return check.skip(kNoReference);
  Sources sources = subject.kit.reference->sources();
  if (sources.language->syntax != Syntax::c && sources.language->syntax != Syntax::python)
    return check.skip("only C, C++ and Python references can be mutated, not " + sources.language->name);
  const Call reference = subject.kit.reference->call();
  const LongestRun run = subject.longest_run(reference, subject.tests_by_size(), "timing the reference");
  if (!run.failed.empty())
    return check.skip("the reference itself fails " + run.failed + ", and so would every mutant");

  MutationTest test(subject, std::move(sources), run);
  const MutationScore& score = subject.audit.mutants.emplace(test.run(check));
  check.summary =
      fmt::format("{}: {} killed by the tests, {}, {} undistinguished{}", counted(score.total(), "mutant"),
                  score.killed, counted(score.gaps(), "gap"), score.undistinguished(),
                  test.pool_size() > 0 ? " by " + counted(test.pool_size(), "more input") : "");
  if (score.total() == 0 && score.untried == 0)
    check.skip("the reference has nothing that these mutations change");
  if (!subject.problem.input && score.undistinguished() > 0) {
    check.warn("the survivors were not stress tested, because the problem does not describe its input",
               "Read them for slips that the tests should catch.");
  }
  if (score.untried > 0) {
    check.warn(fmt::format("the time ran out with {} untried", counted(score.untried, "mutation")),
               "Give it longer with --mutate-for; what has been compiled is cached.");
  }
}

}  // namespace judge
