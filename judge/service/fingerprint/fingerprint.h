#pragma once

#include "judge/core/prepare/problem_sources.h"

namespace judge {

// Hashes of everything in a problem that can change a verdict or a score, and of nothing else. A new title,
// statement or validator leaves them as they are.
//
// Stores keep these. A release that changes how they are computed has to rename the stored ones, as
// store/migrations does for releases 1 and 2.
struct Fingerprint {
  // Covers the tests, the scoring, and how solutions are built. It is the same on every machine.
  std::string whole;
  // For each test, a key of all that its result depends on except the solution. A test that is renamed or
  // moved keeps its key, and no two keys are equal.
  Strings tests;
};

// `included` has the contents of the files that the problem adds to solutions.
Fingerprint fingerprint_of(const PreparedProblem& problem, const IncludedTexts& included);

// A key of all that goes into building a solution.
std::string fingerprint_of(const Sources& sources);

}  // namespace judge
