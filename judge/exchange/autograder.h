#pragma once

#include "judge/exchange/icpc_export.h"

namespace judge {

// Gradescope's autograder: its two scripts, the problem, and this judge with the libraries that it runs on,
// so that nothing is built there. Throws UserError, and JudgeError if the problem cannot be prepared.
Exported export_autograder(Evaluator& evaluator, const Problem& problem, const fs::path& out);

}  // namespace judge
