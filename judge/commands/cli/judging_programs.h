#pragma once

// Chooses the checker and the interactor that the user brings, with flags or as files beside the solution.

#include "judge/commands/cli/command.h"

namespace judge::cli {

// Applies --checker and --interactor. Context::with_flags() calls this. Throws UserError.
void use_program_flags(const ParsedArguments& arguments, Problem& problem);

// Uses the files check.* and interactor.* beside the source, and prints a note for each. It does nothing
// unless the problem has nothing but samples, and a flag that says how outputs are
// judged overrides the files. Call it after Context::with_flags(). Throws UserError.
void use_programs_beside(Context& context, const fs::path& source, Problem& problem);

}  // namespace judge::cli
