// The check `harden`. It runs the search of `judge hack` on each wrong solution and each mutant that passes
// every test, to find the tests that the problem lacks. The accepted solutions are in accepted_solutions.cpp.

#include <fmt/core.h>

#include "judge/commands/validate/checks.h"
#include "judge/core/support/text.h"
#include "judge/infer/problem_evidence.h"

namespace judge {
namespace {

// Returns the program's relative share of the search time. A solution that is known to be wrong gets more
// than a mutant, which may well be correct.
int weight_of(const UncaughtProgram& program) { return program.survivor ? 1 : 10; }

// Looks for an input on which the program fails. Inputs that have exposed other programs are tried first, so
// that few tests are added.
std::optional<Counterexample> expose(Validation& validation, Exposer& exposer, const Suspect& suspect,
                                     Duration budget) {
  for (const Counterexample& earlier : validation.extra_counterexamples) {
    if (std::optional<Counterexample> failure = exposer.retry(suspect.invocation, earlier)) return failure;
  }
  std::optional<Counterexample> failure = exposer.search(suspect, budget, validation.options.seed);
  if (failure) validation.extra_counterexamples.push_back(*failure);
  return failure;
}

// Downgrades the earlier error that this solution passes every test to a warning, since the missing test has
// been saved.
void downgrade_mismatch(ValidationReport& report, const std::string& name) {
  for (Check& check : report.checks) {
    for (Finding& finding : check.findings) {
      if (finding.mismatched_solution == name) finding.severity = Severity::warning;
    }
  }
}

// Makes the finding for an exposed program, and saves the input as a test if --save was given.
Finding report_exposure(Validation& validation, const UncaughtProgram& program,
                        const Counterexample& caught) {
  Finding finding = finding_of(caught, Severity::error,
                               fmt::format("{} passes every test, but gets {} on this input", program.name,
                                           code_of(caught.result.verdict)),
                               "");
  if (caught.is_unverified) finding.message += ", which is unverified: no validator has checked it";
  Survivor* survivor = program.survivor ? &validation.report.mutants->survivors[*program.survivor] : nullptr;
  const fs::path saved = validation.close_gap(caught, finding);
  if (survivor != nullptr) {
    survivor->input = caught.input;
    survivor->saved = saved;
  }
  if (saved.empty()) return finding;
  if (survivor == nullptr) finding.advice += " That resolves the error about it above.";
  downgrade_mismatch(validation.report, program.name);
  return finding;
}

// Searches for inputs that fail the programs which the tests let through, and returns a summary.
std::string expose_uncaught(Validation& validation, Exposer& exposer, Duration budget, Check& check) {
  // A shorter share would be spent entirely on building the instrumented copy of the program.
  constexpr Duration kMinShare = std::chrono::seconds(3);
  if (validation.uncaught.empty()) return "the tests leave no wrong solution or mutant to expose";
  const Stopwatch watch;
  int weight_left = 0;
  for (const UncaughtProgram& program : validation.uncaught) weight_left += weight_of(program);
  size_t exposed = 0;
  size_t untried = 0;
  for (const UncaughtProgram& program : validation.uncaught) {
    const Duration left = budget - watch.elapsed();
    const Duration share = std::max(left * weight_of(program) / weight_left, std::min(left, kMinShare));
    weight_left -= weight_of(program);
    if (left <= Duration()) {
      ++untried;
      continue;
    }
    try {
      if (const std::optional<Counterexample> caught = expose(validation, exposer, program.suspect, share)) {
        check.findings.push_back(report_exposure(validation, program, *caught));
        ++exposed;
      } else if (!program.survivor) {
        check.warn(
            fmt::format("no input was found in {} on which {} fails", rounded_text(share), program.name),
            "Give it longer with --harden-for, or see whether it is right after all.");
      }
    } catch (const JudgeError& error) {
      throw JudgeError(
          fmt::format("in the search for an input on which {} fails, {}", program.name, error.what()));
    }
  }
  if (untried > 0)
    check.warn(fmt::format("the time ran out with {} untried", pluralize(untried, "program")),
               "Give it longer with --harden-for.");
  return fmt::format("exposed {} of {} that the tests let through", exposed,
                     pluralize(validation.uncaught.size(), "program"));
}

}  // namespace

void harden(Validation& validation, Check& check) {
  if (!validation.programs.reference) return check.skip(kNoReference);
  const bool has_accepted = !solutions_to_doubt(validation).empty();
  std::optional<infer::Inference> inference;
  std::shared_ptr<const AssumedInput> assumed;
  try {
    if (!validation.problem.input && (has_accepted || !validation.uncaught.empty())) {
      inference = infer::infer_input(validation.evaluator, validation.problem, validation.prepared, {});
      assumed = std::make_shared<AssumedInput>(inference->for_search(validation.problem.tests));
    }
  } catch (const UserError& error) {
    return check.skip(error.what());
  }
  const Oracle oracle(validation.prepared, Oracle::Solvers::reference);
  Exposer exposer(validation.evaluator, validation.prepared, oracle, assumed);
  const Stopwatch watch;
  const Duration whole = validation.options.hardening_budget;
  // The time spent on mutants counts against the hardening time, up to a third of it. The accepted solutions
  // get a third of the rest, and whatever the other programs leave.
  const Duration budget = whole - std::min(validation.spent_on_mutants, whole / 3);
  check.summary = expose_uncaught(validation, exposer, has_accepted ? budget * 2 / 3 : budget, check);
  if (has_accepted)
    check.summary +=
        "; " + doubt_accepted(validation, exposer, std::max(budget - watch.elapsed(), budget / 3), check);
  if (inference) check.summary += ", with the inferred description " + inference->one_line();
  if (const DoubtfulInputs& doubtful = exposer.doubtful(); doubtful.count > 0) {
    check.findings.push_back(
        {Severity::warning,
         fmt::format("one of the problem's programs failed on {}, of which this is the smallest: {}",
                     pluralize(doubtful.count, "input"), doubtful.reason),
         "If the input is valid, correct the program. If not, describe the input or add a validator.",
         doubtful.smallest});
  }
}

}  // namespace judge
