#pragma once

// The hack search looks for a valid input that makes one particular solution wrong, crash or run slowly.
// Unlike a stress test, it uses what the solution does to choose its next input. Three searches share the
// time.
//
// The search on small inputs is coverage-guided fuzzing, as in libFuzzer. A Corpus keeps the inputs that
// reached a new edge of the control flow, or brought the two sides of a comparison closer, and mutates their
// values. It follows the reference as well as the solution (guides.h), and half of its inputs are fresh ones,
// as a stress test draws them. That finds special cases which random inputs almost never hit.
//
// The search on models looks for slowness. A model is a scaled-down copy of the largest input, with the same
// shapes. A shape that makes a solution quadratic already stands out in a model, at a small fraction of the
// cost, so a HillClimber can afford to try many combinations of shapes.
//
// The search at full size regenerates the costliest models with the largest sizes, tries the generator's
// presets, and varies the slowest input so far. That is where time-outs and overflows really happen.
//
// With an inferred description, a fourth share goes to the problem's own tests and generators
// (BorrowedCases).
//
// Every input fits the description and passes the validators, and every verdict comes from the ordinary build
// of the solution. Bad guidance can therefore waste time, but cannot cause a false report.
//
// An attack that depends only on the input is best added as a shape in core/generate, where all three
// searches and the default tests use it. An attack that has to read the source or a trace belongs in
// attacks.h.

#include "judge/search/stress/stress.h"

namespace judge {

// Runs the hack search, and also records the slowest input in `result`. What it finds depends on timing as
// well as on the seed. The target's cases must have a description.
void hack(const SearchTarget& target, StressResult& result);

}  // namespace judge
