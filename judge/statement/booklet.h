#pragma once

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/problem/problem.h"

namespace judge {

// The statements as a PDF, set by LuaLaTeX in a sandbox. Several get letters and a cover. The title may be
// empty. Throws UserError.
std::string booklet_pdf(Evaluator& evaluator, const std::vector<Problem>& problems, const std::string& title);

}  // namespace judge
