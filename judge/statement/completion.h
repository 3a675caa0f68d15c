#pragma once

#include "judge/evaluator/evaluator.h"
#include "judge/problem/problem.h"

namespace judge {

// What takes running a program before a statement can be shown. Whatever cannot be done is a notice.

// By pandoc, which sees only the files of the statement's folder.
void convert_latex(Evaluator& evaluator, Problem& problem);

// For a package that states none.
void add_time_limit(Evaluator& evaluator, Problem& problem);

// Whether an example lacks an output that the reference could give.
bool lacks_example_outputs(const Problem& problem);
void add_example_outputs(Evaluator& evaluator, Problem& problem);

}  // namespace judge
