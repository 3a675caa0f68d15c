#pragma once

#include "judge/core/evaluator/problem_program.h"

namespace judge {

// What a generator program wrote for one test.
struct GeneratorOutput {
  Blob input;
  std::optional<Blob> answer;
};

// Runs the generator of a scripted test. `seed` replaces "{seed}" in its arguments, unless the test states
// its own seed. Throws JudgeError if the generator fails.
GeneratorOutput run_generator(const ProblemProgram& generator, const PlannedTest& plan, uint64_t seed);

// Returns a hash of everything that the result of run_generator() depends on.
std::string generator_run_key(const ProblemProgram& generator, const PlannedTest& plan, uint64_t seed);

}  // namespace judge
