#pragma once

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/problem/problem.h"

namespace judge {

// The steps that have to run a program before a statement can be shown. If a step cannot be done, it tells
// the user with a notice, and the statement is shown without that part.

// Converts a LaTeX statement to Markdown with pandoc, which sees only the files in the statement's folder.
void convert_latex(Evaluator& evaluator, Problem& problem);

// Derives the time limit from the solutions, if the problem is a package that does not state one.
void add_time_limit(Evaluator& evaluator, Problem& problem);

// Returns whether an example lacks something that only running the problem's programs can provide: a
// generated input, the reference's output, or a conversation.
bool has_incomplete_examples(const Problem& problem);
// Runs the problem's programs to fill in what the examples lack.
void complete_examples(Evaluator& evaluator, Problem& problem);

}  // namespace judge
