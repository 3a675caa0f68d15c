#pragma once

#include "judge/cli/command.h"
#include "judge/run/run.h"

namespace judge::cli {

// `run --stdin`. Standard output gets only what the solution wrote there.
Exit run_on_stdin(Context& context, Evaluator& evaluator, const Problem& problem, RunOptions options);

}  // namespace judge::cli
