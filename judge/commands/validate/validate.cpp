#include "judge/commands/validate/validate.h"

#include "judge/commands/validate/check_cache.h"
#include "judge/commands/validate/checks.h"

namespace judge {
namespace {

struct Step {
  enum class Kind {
    preparation,  // what the later ones work with
    lasting,      // its result holds until the problem changes
    fresh,
  };

  const char* name;
  void (*run)(Validation&, Check&);
  Kind kind = Kind::fresh;
  bool judges = true;  // whether it has outputs checked
};

constexpr std::array kSteps{Step{"package", check_package, Step::Kind::preparation, false},
                            Step{"programs", check_programs, Step::Kind::preparation, false},
                            Step{"inputs", check_inputs, Step::Kind::preparation, false},
                            Step{"answers", check_answers, Step::Kind::preparation},
                            Step{"hashes", check_hashes},
                            Step{"bounds", check_bounds, Step::Kind::lasting, false},
                            Step{"duplicates", check_duplicates, Step::Kind::fresh, false},
                            Step{"self-tests", check_self_tests},
                            Step{"checker", check_checker, Step::Kind::lasting},
                            Step{"brute", check_against_brute_force, Step::Kind::lasting},
                            Step{"sanitizers", check_sanitizers, Step::Kind::lasting},
                            Step{"solutions", check_solutions},
                            Step{"determinism", check_determinism, Step::Kind::lasting},
                            Step{"time-limit", check_time_limit},
                            Step{"growth", check_growth, Step::Kind::lasting},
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
  // The time limit is held against the times of the solutions.
  const bool needed = step.run == check_solutions && (options.only.contains("time-limit") || options.harden);
  return step.kind == Step::Kind::preparation || needed || options.only.empty() ||
         options.only.contains(step.name);
}

void skip_solutions(Validation& validation, const std::string& reason) {
  for (const KnownSolution& known : validation.problem.solutions)
    validation.report.solutions.push_back({.known = &known, .remark = reason});
}

void make_check(const Step& step, Validation& validation, CheckCache& remembered, Check& check) {
  const bool lasts = step.kind == Step::Kind::lasting;
  if (lasts && !validation.options.only.contains(step.name) && remembered.load(check)) return;
  try {
    step.run(validation, check);
  } catch (const JudgeError& error) {
    check.error(error.what(), "Fix the program that is named.");
    if (step.kind == Step::Kind::preparation)
      validation.unsupported_reason = "not until the error above is fixed";
  }
  if (lasts) remembered.store(check);
}

}  // namespace

std::vector<std::string> check_names() {
  std::vector<std::string> names;
  names.reserve(kSteps.size());
  for (const Step& step : kSteps) names.emplace_back(step.name);
  return names;
}

ValidationReport validate(Evaluator& evaluator, Problem given, const ValidateOptions& options) {
  const PreparedProblem prepared =
      prepare(evaluator, std::move(given),
              {.purpose = Purpose::validating,
               .on_limits = [&](const PreparedProblem& so_far) { options.on_start(so_far.source); }});
  const Problem& problem = *prepared.source;
  Validation validation{evaluator, options, prepared};
  for (const TestCase& test : prepared.tests) validation.report.input_sizes.push_back(test.input.size());
  CheckCache remembered(validation);
  for (const Step& step : kSteps) {
    if (!is_wanted(step, problem, options)) continue;
    Check check{step.name};
    const std::string unsupported_reason = validation.unsupported_reason.empty() && step.judges
                                               ? problem.unsupported_reason
                                               : validation.unsupported_reason;
    unsupported_reason.empty() ? make_check(step, validation, remembered, check)
                               : check.skip(unsupported_reason);
    if (!unsupported_reason.empty() && step.run == check_solutions)
      skip_solutions(validation, unsupported_reason);
    // No answer depends on a solution that only stands in for the reference.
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
