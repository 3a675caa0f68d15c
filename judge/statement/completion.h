#pragma once

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/problem/problem.h"

namespace judge {

// What takes running a program before a statement can be shown. Whatever cannot be done is a notice.

// By pandoc, which sees only the files of the statement's folder.
void convert_latex(Evaluator& evaluator, Problem& problem);

// For a package that states none.
void add_time_limit(Evaluator& evaluator, Problem& problem);

// Whether an example lacks something that running the problem's programs would give: a generated input, the
// reference's output, or its conversation.
bool has_incomplete_examples(const Problem& problem);
void complete_examples(Evaluator& evaluator, Problem& problem);

}  // namespace judge
