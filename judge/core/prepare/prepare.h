#pragma once

#include "judge/core/evaluator/evaluator.h"

namespace judge {

using Tasks = std::vector<std::function<void()>>;

// What a problem is prepared for. The purpose decides which programs are built, which tests are made, and
// what happens when one of the problem's programs fails.
enum class Purpose {
  judging,
  // The tests are to be written to files. A failure throws JudgeError.
  writing,
  // A stress search needs neither the generated tests nor a package's tests, so they are not made.
  stress,
  // For `judge validate`, tests that cannot be made are left out, and the problem's notices are not shown.
  validating,
  // For `judge match`, no answers are made. A failure throws JudgeError.
  match,
};

// A time limit that was derived from the times of the problem's solutions.
struct DerivedLimit {
  // A hash of everything that the limit was derived from. See TimeRule.
  std::string basis;
  Duration time;
};

// The settings of prepare().
struct PrepareOptions {
  Purpose purpose = Purpose::judging;
  // Only the tests that match one of these patterns are made, or all tests if there is no pattern. A pattern
  // is a glob for a test's name, or the name of a group.
  Strings test_patterns;
  uint64_t seed = 0;
  // If set, these limits replace the problem's limits for solutions.
  std::optional<Duration> time_limit;
  std::optional<Size> memory_limit;
  // If set, this program replaces the problem's reference, and the problem's brute force is not used.
  std::optional<ProgramFile> reference;
  // A time limit that was derived earlier. It is reused as long as its basis is unchanged.
  std::optional<DerivedLimit> kept_limit;
  // Extra tasks to run in parallel with building the problem's programs.
  Tasks alongside;

  // Called as soon as the `source` and `limits` of the prepared problem are final.
  std::function<void(const PreparedProblem&)> on_limits = [](const PreparedProblem&) {};
  // If this callback is set, the examples (or else the first test) are made ahead of the other tests and
  // passed to it, so that the user gets a first verdict quickly. It is not called if all tests were already
  // made in order to derive the time limit.
  std::function<void(const PreparedProblem&, size_t count)> on_first_tests;
};

// Derives what a package leaves unstated, builds the problem's programs and makes its tests. Whatever was
// made before comes from the cache. Throws UserError if the problem is invalid or unsuitable for the purpose.
PreparedProblem prepare(Evaluator& evaluator, Problem problem, const PrepareOptions& options = {});

// Returns the limits for solutions, with the options applied. The time limit is not final if it has yet to be
// derived.
ProblemLimits limits_for(const Problem& problem, const PrepareOptions& options);

// Returns the folders that contain the problem and its programs.
std::vector<fs::path> folders_of(const Problem& problem);

}  // namespace judge
