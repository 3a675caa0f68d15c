#pragma once

// This file declares the steps of prepare(), except for making the tests, which is in test_maker.h.

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/prepare/prepare.h"

namespace judge {

// Removes a package's programs that are unsupported or have no toolchain on this machine, along with the
// tests that depend on them. Throws UserError if a test that the options ask for cannot be made. For
// `validate`, it sets the problem's `unsupported_reason` instead.
void remove_unusable_programs(Evaluator& evaluator, Problem& problem, const PrepareOptions& options);

// If a package has no reference, uses as its reference an accepted solution that compiles on this machine.
void use_accepted_as_reference(Evaluator& evaluator, Problem& problem);

// Builds one of the problem's programs. Throws UserError if the program cannot be read or has no toolchain,
// and JudgeError if it does not compile.
ProblemProgram build_program(Evaluator& evaluator, const Problem& problem, const ProgramFile& file,
                             ProblemProgram::Kind kind);

// Builds the programs that the purpose needs, and runs the tasks in `alongside` in parallel with them. Throws
// the same errors as build_program().
void build_programs(Evaluator& evaluator, PreparedProblem& prepared, Purpose purpose, const Tasks& alongside);

// Sets the time limit of a problem that states none, from the times of the solutions that have to meet it.
// `full_problem` is the problem prepared with all its tests. The times are cached, so that verdicts do not
// change from one run to the next.
void derive_time_limit(Evaluator& evaluator, const PreparedProblem& full_problem,
                       const PrepareOptions& options, Problem& problem);

}  // namespace judge
