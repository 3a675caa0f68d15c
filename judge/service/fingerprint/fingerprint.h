#pragma once

#include "judge/core/prepare/problem_sources.h"

namespace judge {

// Hashes of everything in a problem that can change a verdict or a score, and of nothing else. A new title,
// statement or validator does not change them.
//
// Result stores keep these hashes. A release that changes how they are computed has to rename the stored
// hashes, as store/migrations does for releases 1 and 2.
struct Fingerprint {
  // The hash of the whole problem: its tests, its scoring and how solutions are built. It is the same on
  // every machine.
  std::string whole;
  // For each test, a key that is a hash of everything that its result depends on except the solution. A test
  // that is renamed or moved keeps its key, and no two tests have the same key.
  Strings tests;
};

// Computes a problem's fingerprint. `included` has the contents of the files that the problem adds to
// solutions.
Fingerprint fingerprint_of(const PreparedProblem& problem, const IncludedTexts& included);

// Returns a hash of everything that goes into building a solution, except the toolchain.
std::string fingerprint_of(const Sources& sources);

}  // namespace judge
