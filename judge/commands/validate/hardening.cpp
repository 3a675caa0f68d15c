// The check `harden`. It runs the search of `judge hack` on each wrong solution and each mutant that passes
// every test, to find the tests that the problem lacks.

#include <fmt/core.h>

#include "judge/commands/validate/checks.h"
#include "judge/core/support/text.h"
#include "judge/infer/problem_evidence.h"
#include "judge/search/hack/hack.h"
#include "judge/search/stress/search.h"

namespace judge {
namespace {

// Returns the program's relative share of the search time. A solution that is known to be wrong gets more
// than a mutant, which may well be correct.
int weight_of(const UncaughtProgram& program) { return program.survivor ? 1 : 10; }

// Looks for an input on which the program fails. Inputs that have exposed other programs are tried first, so
// that few tests are added.
std::optional<Counterexample> expose(Validation& validation, const UncaughtProgram& program, Duration budget,
                                     const std::shared_ptr<const AssumedInput>& assumed) {
  const Oracle oracle(validation.prepared, Oracle::Solvers::reference);
  SkippedInputs skipped;
  DifferentialTest test{validation.evaluator, validation.prepared, program.invocation, oracle, skipped};
  test.inputs_are_assumed = assumed != nullptr;
  for (const Counterexample& earlier : validation.extra_counterexamples) {
    std::optional<Counterexample> failure = fails_reliably(test, earlier.input);
    if (!failure) continue;
    failure->recipe = earlier.recipe;
    return failure;
  }
  const StressOptions options{.assumed = assumed, .seed = validation.options.seed, .max_time = budget};
  const CaseSource cases(validation.evaluator, validation.problem, options);
  StressResult result;
  hack({test, cases, program.sources, options}, result);
  if (!result.counterexample) return std::nullopt;
  // An input that exceeds the time limit is not shrunk, because one that only just exceeds it would pass on a
  // faster machine.
  const Counterexample found = *result.counterexample;
  if (found.result.verdict != Verdict::time_limit && rewritten(*cases.description(), found.input))
    minimize(test, cases, result,
             std::clamp<Duration>(budget, std::chrono::seconds(1), std::chrono::seconds(10)));
  if (found.result.verdict != Verdict::time_limit && !fails_reliably(test, result.counterexample->input))
    result.counterexample = found;
  if (found.result.verdict == Verdict::wrong_answer) test.cross_check(*result.counterexample);
  return validation.extra_counterexamples.emplace_back(*result.counterexample);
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

}  // namespace

void harden(Validation& validation, Check& check) {
  // A shorter share would be spent entirely on building the instrumented copy of the program.
  constexpr Duration kMinShare = std::chrono::seconds(3);
  if (!validation.programs.reference) return check.skip(kNoReference);
  std::optional<infer::Inference> inference;
  std::shared_ptr<const AssumedInput> assumed;
  try {
    if (!validation.problem.input && !validation.uncaught.empty()) {
      inference = infer::infer_input(validation.evaluator, validation.problem, validation.prepared, {});
      inference->require_searchable();
      assumed = std::make_shared<AssumedInput>(
          AssumedInput{inference->description(), inference->tests(), validation.problem.tests});
    }
  } catch (const UserError& error) {
    return check.skip(error.what());
  }
  const Stopwatch watch;
  const Duration whole = validation.options.hardening_budget;
  // The time spent on mutants counts against the hardening time, up to a third of it.
  const Duration budget = whole - std::min(validation.spent_on_mutants, whole / 3);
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
      if (const std::optional<Counterexample> caught = expose(validation, program, share, assumed)) {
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
  check.summary = validation.uncaught.empty()
                      ? "the tests leave no wrong solution or mutant to expose"
                      : fmt::format("exposed {} of {} that the tests let through", exposed,
                                    pluralize(validation.uncaught.size(), "program"));
  if (inference) check.summary += ", with the inferred description " + inference->one_line();
}

}  // namespace judge
