#pragma once

// The steps of prepare(), but for making the tests.

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/prepare/prepare.h"

namespace judge {

// Takes out of a package the programs that are not supported or have no toolchain here, with what depends on
// them. Throws UserError if a test that the options ask for cannot be made; for `validate` it sets the
// problem's `unsupported_reason` instead.
void remove_unusable_programs(Evaluator& evaluator, Problem& problem, const PrepareOptions& options);

// Makes an accepted solution that can be built here the reference, if a package has none.
void use_accepted_as_reference(Evaluator& evaluator, Problem& problem);

// Throws UserError if it cannot be read or has no toolchain, and JudgeError if it does not compile.
ProblemProgram build_program(Evaluator& evaluator, const Problem& problem, const ProgramFile& file,
                             ProblemProgram::Kind job);

// Builds those that the purpose needs, and in parallel with them does `alongside`. Throws the same.
void build_programs(Evaluator& evaluator, PreparedProblem& prepared, Purpose purpose, const Tasks& alongside);

// Sets the time limit of a problem that states none, from the solutions that have to meet it. `whole` is that
// problem with all its tests. The times are cached, so that verdicts do not change from one run to the next.
void derive_time_limit(Evaluator& evaluator, const PreparedProblem& whole, const PrepareOptions& options,
                       Problem& problem);

}  // namespace judge
