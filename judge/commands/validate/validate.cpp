// Runs the checks of `judge validate`. The problem is prepared once, and then each check in kSteps runs in
// turn on a shared Validation. To add a check, declare its function in checks.h, add it to kSteps, and
// describe it in docs/setter/validating.md. If it is cacheable, CheckCache's key has to cover everything that
// it depends on.

#include "judge/commands/validate/validate.h"

#include "judge/commands/validate/check_cache.h"
#include "judge/commands/validate/checks.h"

namespace judge {
namespace {

// One check, and how it is run.
struct Step {
  enum class Kind {
    // The check reports on the preparation that later checks depend on, so --check never leaves it out.
    preparation,
    // The check's result stays valid until the problem changes.
    cacheable,
    always_rerun,
  };
  // A check that needs to judge outputs is skipped if the problem has a feature that the judge cannot judge.
  enum class Needs { inputs_only, judging };

  const char* name;
  void (*run)(Validation&, Check&);
  Kind kind = Kind::always_rerun;
  Needs needs = Needs::judging;
};

constexpr std::array kSteps{
    Step{"package", check_package, Step::Kind::preparation, Step::Needs::inputs_only},
    Step{"programs", check_programs, Step::Kind::preparation, Step::Needs::inputs_only},
    Step{"inputs", check_inputs, Step::Kind::preparation, Step::Needs::inputs_only},
    Step{"answers", check_answers, Step::Kind::preparation},
    Step{"hashes", check_hashes},
    Step{"bounds", check_bounds, Step::Kind::cacheable, Step::Needs::inputs_only},
    Step{"duplicates", check_duplicates, Step::Kind::always_rerun, Step::Needs::inputs_only},
    Step{"constant", check_constant_output},
    Step{"self-tests", check_self_tests},
    Step{"checker", check_checker, Step::Kind::cacheable},
    Step{"brute", check_against_brute_force, Step::Kind::cacheable},
    Step{"sanitizers", check_sanitizers, Step::Kind::cacheable},
    Step{"solutions", check_solutions},
    Step{"determinism", check_determinism, Step::Kind::cacheable},
    Step{"time-limit", check_time_limit},
    Step{"growth", check_growth, Step::Kind::cacheable},
    Step{"mutants", check_mutants},
    Step{"harden", harden}};

bool is_wanted(const Step& step, const Problem& problem, const ValidateOptions& options) {
  if (step.run == check_package) return problem.format != Format::judge;
  if (step.run == check_self_tests && problem.self_tests.empty()) return false;
  if (step.run == check_hashes &&
      std::ranges::all_of(problem.tests, [](const PlannedTest& test) { return test.sha256.first.empty(); }))
    return false;
  if (problem.is_output_only() && (step.run == check_time_limit || step.run == check_growth)) return false;
  if (step.run == check_mutants) return options.mutate;
  if (step.run == harden) return options.harden;
  // The checks `time-limit` and `harden` use the results of the check `solutions`.
  const bool needed = step.run == check_solutions && (options.only.contains("time-limit") || options.harden);
  return step.kind == Step::Kind::preparation || needed || options.only.empty() ||
         options.only.contains(step.name);
}

void skip_solutions(Validation& validation, const std::string& reason) {
  for (const KnownSolution& known : validation.problem.solutions)
    validation.report.solutions.push_back({.known = &known, .remark = reason});
}

// Runs one check, or loads its result from the cache. A check that is named with --check always runs.
void run_check(const Step& step, Validation& validation, CheckCache& cache, Check& check) {
  const bool is_cacheable = step.kind == Step::Kind::cacheable;
  if (is_cacheable && !validation.options.only.contains(step.name) && cache.load(check)) return;
  try {
    step.run(validation, check);
  } catch (const JudgeError& error) {
    check.error(error.what(), "Fix the program that is named.");
    if (step.kind == Step::Kind::preparation) validation.unsupported_reason = "fix the error above first";
  }
  if (is_cacheable) cache.store(check);
}

}  // namespace

std::vector<std::string> check_names() {
  std::vector<std::string> names;
  names.reserve(kSteps.size());
  for (const Step& step : kSteps) names.emplace_back(step.name);
  return names;
}

ValidationReport validate(Evaluator& evaluator, Problem loaded_problem, const ValidateOptions& options) {
  const PreparedProblem prepared =
      prepare(evaluator, std::move(loaded_problem),
              {.purpose = Purpose::validating,
               .on_limits = [&](const PreparedProblem& so_far) { options.on_start(so_far.source); }});
  const Problem& problem = *prepared.source;
  Validation validation{evaluator, options, prepared};
  for (const TestCase& test : prepared.tests) validation.report.input_sizes.push_back(test.input.size());
  CheckCache cache(validation);
  for (const Step& step : kSteps) {
    if (!is_wanted(step, problem, options)) continue;
    Check check{step.name};
    const std::string unsupported_reason =
        validation.unsupported_reason.empty() && step.needs == Step::Needs::judging
            ? problem.unsupported_reason
            : validation.unsupported_reason;
    if (unsupported_reason.empty()) {
      run_check(step, validation, cache, check);
    } else {
      check.skip(unsupported_reason);
      if (step.run == check_solutions) skip_solutions(validation, unsupported_reason);
    }
    // If an accepted solution only stands in for the reference, no answer depends on it, so these faults are
    // only warnings.
    if (problem.reference_is_accepted_solution &&
        (step.run == check_sanitizers || step.run == check_determinism)) {
      for (Finding& finding : check.findings) finding.severity = Severity::warning;
    }
    validation.report.checks.push_back(std::move(check));
    options.on_check(validation.report);
  }
  return std::move(validation.report);
}

}  // namespace judge
