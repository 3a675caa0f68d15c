#pragma once

#include "judge/exchange/icpc_export.h"

namespace judge {

// Writes an autograder for Gradescope. It holds the two scripts that Gradescope runs, the problem, and this
// judge with its shared libraries, so that the judge does not have to be built there. Throws UserError, or
// JudgeError if the problem cannot be prepared.
Exported export_autograder(Evaluator& evaluator, const Problem& problem, const fs::path& out);

}  // namespace judge
