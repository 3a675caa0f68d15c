#pragma once

#include "judge/core/input/narrowing.h"
#include "judge/core/problem/expectation.h"
#include "judge/core/problem/program_file.h"

namespace judge {

// A solution that comes with the problem.
struct KnownSolution {
  ProgramFile file;
  std::string name;  // "accepted/memo.cpp"
  // The expected verdict, as one word.
  std::string expected;
  std::vector<Expectation> expectations;
  std::vector<Timing> timings;
  // Whether the solution is run on every test, even after it has failed one.
  bool every_test = false;
  std::string unsupported_reason;  // why it cannot be judged, if that is known beforehand
  bool is_model = false;           // the package prefers it to its other accepted solutions

  // By what is expected of it.
  [[nodiscard]] bool passes_every_test() const;
};

// The room that the time limit should leave, as factors.
struct TimeMargins {
  double above_accepted = 2;
  double below_too_slow = 1.5;
};

// How a time limit that is not stated follows from the solutions.
struct TimeRule {
  Duration step = std::chrono::seconds(1);
  std::string basis;  // once it is applied: a hash of all that the limit was derived from
};

// The programs with which the setter makes and checks a problem. None of them runs when a solution is judged.
struct JuryPrograms {
  std::optional<ProgramFile> reference;
  // Whether an accepted solution stands in for the reference. No answer then depends on it.
  bool reference_is_accepted_solution = false;
  bool reference_may_be_slow = false;  // it was named for one search, and is often a brute force
  std::optional<ProgramFile> brute;
  input::Narrowing brute_range;
  std::vector<ProgramFile> validators;
  std::vector<KnownSolution> solutions;
  std::vector<SelfTest> self_tests;
  TimeMargins margins;
  std::optional<TimeRule> time_rule;

  [[nodiscard]] bool has_derived_limit() const { return time_rule && !time_rule->basis.empty(); }
};

}  // namespace judge
