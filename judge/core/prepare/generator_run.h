#pragma once

#include "judge/core/evaluator/problem_program.h"

namespace judge {

// What a generator program wrote for one test.
struct GeneratorOutput {
  Blob input;
  std::optional<Blob> answer;
};

// `seed` is what "{seed}" stands for, unless the test has a seed of its own. Throws JudgeError.
GeneratorOutput run_generator(const ProblemProgram& generator, const PlannedTest& plan, uint64_t seed);

// A key of all that the result of run_generator() depends on.
std::string generator_run_key(const ProblemProgram& generator, const PlannedTest& plan, uint64_t seed);

}  // namespace judge
