#include "judge/validate/audit.h"

#include "judge/validate/checks.h"

namespace judge {
namespace {

struct Step {
  const char* name;
  void (*run)(Subject&, Check&);
  bool prepares = false;  // what the later ones work with
  bool judges = true;     // whether it has outputs checked
};

constexpr std::array kSteps{Step{"package", check_package, true, false},
                            Step{"programs", check_programs, true, false},
                            Step{"inputs", check_inputs, true, false},
                            Step{"answers", check_answers, true},
                            Step{"bounds", check_bounds, false, false},
                            Step{"duplicates", check_duplicates, false, false},
                            Step{"self-tests", check_self_tests},
                            Step{"checker", check_checker},
                            Step{"brute", check_against_brute_force},
                            Step{"sanitizers", check_sanitizers},
                            Step{"solutions", check_solutions},
                            Step{"determinism", check_determinism},
                            Step{"time-limit", check_time_limit},
                            Step{"growth", check_growth},
                            Step{"mutants", check_mutants}};

bool is_wanted(const Step& step, const Problem& problem, const AuditOptions& options) {
  if (step.run == check_package) return problem.format != Format::judge;
  if (step.run == check_self_tests && problem.self_tests.empty()) return false;
  if (step.run == check_mutants) return options.mutate;
  // The time limit is held against the times of the solutions.
  const bool needed = step.run == check_solutions && options.only.contains("time-limit");
  return step.prepares || needed || options.only.empty() || options.only.contains(step.name);
}

void skip_solutions(Subject& subject, const std::string& reason) {
  for (const KnownSolution& known : subject.problem.solutions)
    subject.audit.solutions.push_back({.known = &known, .remark = reason});
}

}  // namespace

std::vector<std::string> check_names() {
  std::vector<std::string> names;
  names.reserve(kSteps.size());
  for (const Step& step : kSteps) names.emplace_back(step.name);
  return names;
}

Audit audit(Engine& engine, const Problem& problem, const AuditOptions& options) {
  Subject subject(engine, problem, options);
  for (const Step& step : kSteps) {
    if (!is_wanted(step, problem, options)) continue;
    Check check{step.name};
    try {
      const std::string& obstacle =
          subject.obstacle.empty() && step.judges ? problem.obstacle : subject.obstacle;
      obstacle.empty() ? step.run(subject, check) : check.skip(obstacle);
      if (!obstacle.empty() && step.run == check_solutions) skip_solutions(subject, obstacle);
    } catch (const JudgeError& error) {
      check.error(error.what(), "Fix the program that is named.");
      if (step.prepares) subject.obstacle = "not until the error above is fixed";
    }
    // No answer depends on a solution that only stands in for the reference.
    if (problem.reference_is_borrowed && (step.run == check_sanitizers || step.run == check_determinism)) {
      for (Finding& finding : check.findings) finding.severity = Severity::warning;
    }
    subject.audit.checks.push_back(std::move(check));
    options.on_check(subject.audit);
  }
  return std::move(subject.audit);
}

}  // namespace judge
