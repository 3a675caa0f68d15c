#pragma once

#include "judge/core/input/narrowing.h"
#include "judge/core/problem/expectation.h"
#include "judge/core/problem/program_file.h"

namespace judge {

// A right or wrong solution that comes with the problem, and the results that it should get.
struct KnownSolution {
  ProgramFile file;
  // The name to show to the user, such as "accepted/memo.cpp".
  std::string name;
  // A short summary of `expectations` for reports, such as "WA" or "partial".
  std::string expected;
  std::vector<Expectation> expectations;
  std::vector<Timing> timings;
  // Whether the solution is run on every test, even after it has failed one.
  bool runs_every_test = false;
  // The reason why the solution cannot be judged, if the package's reader found one.
  std::string unsupported_reason;
  // Whether the package prefers this solution to its other accepted solutions (`model_solution`).
  bool is_model = false;

  // Returns whether the solution is expected to pass every test. It does not run the solution.
  [[nodiscard]] bool passes_every_test() const;
};

// The gaps that the time limit should leave to the known solutions' times, as factors.
struct TimeMargins {
  // The limit should be at least this many times the slowest accepted solution's time.
  double above_accepted = 2;
  // A solution that is meant to be too slow should take at least this many times the limit.
  double below_too_slow = 1.5;
};

// How to derive the time limit from the known solutions, for a package that states no limit.
struct TimeRule {
  // The derived limit is rounded up to a multiple of this step.
  Duration step = std::chrono::seconds(1);
  // A hash of everything that the limit was derived from. It is empty until the limit has been derived.
  std::string basis;
};

// The programs with which the setter makes and checks a problem. None of them runs when a solution is judged.
struct JuryPrograms {
  // The solution that gives the answers to tests that do not state one.
  std::optional<ProgramFile> reference;
  // Whether the problem has no reference, and an accepted solution is used as one. No test's answer then
  // depends on that solution.
  bool reference_is_accepted_solution = false;
  // Whether the user named the reference for one stress test, in which case it is often a brute force.
  bool reference_may_be_slow = false;
  std::optional<ProgramFile> brute;
  // The narrowing of the input within which the brute force is fast enough.
  input::Narrowing brute_range;
  std::vector<ProgramFile> validators;
  std::vector<KnownSolution> solutions;
  std::vector<SelfTest> self_tests;
  TimeMargins margins;
  // This rule is set only if the problem states no time limit.
  std::optional<TimeRule> time_rule;

  [[nodiscard]] bool has_derived_limit() const { return time_rule && !time_rule->basis.empty(); }
};

}  // namespace judge
