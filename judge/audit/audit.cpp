#include "judge/audit/audit.h"

#include "judge/audit/checks.h"

namespace judge {
namespace {

struct Step {
  const char* name;
  void (*run)(Subject&, Check&);
  bool prepares = false;  // what the later ones work with
};

constexpr std::array kSteps{Step{"programs", check_programs, true},
                            Step{"inputs", check_inputs, true},
                            Step{"answers", check_answers, true},
                            Step{"bounds", check_bounds},
                            Step{"duplicates", check_duplicates},
                            Step{"checker", check_checker},
                            Step{"brute", check_against_brute_force},
                            Step{"sanitizers", check_sanitizers},
                            Step{"solutions", check_solutions},
                            Step{"determinism", check_determinism},
                            Step{"time-limit", check_time_limit},
                            Step{"growth", check_growth},
                            Step{"mutants", check_mutants}};

bool is_wanted(const Step& step, const AuditOptions& options) {
  if (step.run == check_mutants) return options.mutate;
  // The time limit is held against the times of the solutions.
  const bool needed = step.run == check_solutions && options.only.contains("time-limit");
  return step.prepares || needed || options.only.empty() || options.only.contains(step.name);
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
    if (!is_wanted(step, options)) continue;
    Check check{step.name};
    try {
      subject.obstacle.empty() ? step.run(subject, check) : check.skip(subject.obstacle);
    } catch (const JudgeError& error) {
      check.error(error.what(), "Fix the program that is named.");
      if (step.prepares) subject.obstacle = "not until the error above is fixed";
    }
    subject.audit.checks.push_back(std::move(check));
    options.on_check(subject.audit);
  }
  return std::move(subject.audit);
}

}  // namespace judge
