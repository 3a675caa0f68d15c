#pragma once

#include "judge/prepare/prepare.h"

namespace judge {

// Throws UserError if it cannot be read or has no toolchain, and JudgeError if it does not compile.
ProblemProgram build_program(Evaluator& evaluator, const Problem& problem, const ProgramFile& file,
                             ProblemProgram::Job job);

// Builds those that the purpose needs, and in parallel with them does `alongside`. Throws the same.
void build_programs(Evaluator& evaluator, PreparedProblem& prepared, Purpose purpose, const Tasks& alongside);

}  // namespace judge
