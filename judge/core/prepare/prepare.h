#pragma once

#include "judge/core/evaluator/evaluator.h"

namespace judge {

using Tasks = std::vector<std::function<void()>>;

// It decides which programs are built, which tests are made, and what becomes of a fault.
enum class Purpose {
  judging,
  writing,     // the tests to files; a fault throws JudgeError
  stress,      // without the tests that the description or a package gives
  validating,  // tests that cannot be made are left out, and the notices are not shown
  match,       // without answers; a fault throws JudgeError
};

struct DerivedLimit {
  std::string basis;  // see TimeRule
  Duration time;
};

struct PrepareOptions {
  Purpose purpose = Purpose::judging;
  // The tests that match one of them, or all. A pattern is a glob for a test's name, or a group's name.
  Strings test_patterns;
  uint64_t seed = 0;
  // For solutions, in place of the problem's.
  std::optional<Duration> time_limit;
  std::optional<Size> memory_limit;
  // In place of its reference and its brute force.
  std::optional<ProgramFile> reference;
  // It is not derived again while its basis is the same.
  std::optional<DerivedLimit> kept_limit;
  // Done in parallel with building its programs.
  Tasks alongside;

  // Called once `source` and `limits` are final.
  std::function<void(const PreparedProblem&)> on_limits = [](const PreparedProblem&) {};
  // Has the first tests made ahead of the others, so that they can be run while the user still looks at the
  // screen: the examples, or else one. It is not called where all tests were needed to derive the time limit.
  std::function<void(const PreparedProblem&, size_t count)> on_first_tests;
};

// Completes what a package leaves open, builds the programs and makes the tests. What has been made before
// comes from the cache. Throws UserError, also if the problem cannot serve the purpose.
PreparedProblem prepare(Evaluator& evaluator, Problem problem, const PrepareOptions& options = {});

// For solutions, unless the time limit is to be derived.
ProblemLimits limits_for(const Problem& problem, const PrepareOptions& options);

// The folders that hold the problem and its programs.
std::vector<fs::path> folders_of(const Problem& problem);

}  // namespace judge
