#pragma once

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/problem/problem.h"

namespace judge {

// Typesets the statements as a PDF, by running LuaLaTeX in a sandbox. If there are several problems, they get
// letters and a cover page. The title may be empty. Throws UserError.
std::string booklet_pdf(Evaluator& evaluator, const std::vector<Problem>& problems, const std::string& title);

}  // namespace judge
