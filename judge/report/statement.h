#pragma once

#include "judge/statement/statement.h"
#include "judge/toolchain/builder.h"

namespace judge {

// The statement as Markdown, with the limits, the input's constraints, the examples and the scoring.
std::string render_statement(const Problem& problem);

// "time limit 2 s, memory limit 256 MiB"
std::string render_limits(const ProblemLimits& limits);

// A line for each problem.
std::string render_problem_list(const std::vector<Problem>& problems);

// The statement as one page that needs no network: its math is set by KaTeX, and that and its pictures are
// inside it. HTML in the statement stays text. Throws UserError if it has math and KaTeX is not installed.
std::string statement_html(const Problem& problem, const Notify& notify);

}  // namespace judge
