#pragma once

#include "judge/commands/cli/command.h"
#include "judge/commands/run/run.h"

namespace judge::cli {

// Carries out `judge run --stdin`. Standard output gets only what the solution wrote there, and the judge's
// remarks go to standard error.
Exit run_on_stdin(Context& context, Evaluator& evaluator, const Problem& problem, RunOptions options);

}  // namespace judge::cli
