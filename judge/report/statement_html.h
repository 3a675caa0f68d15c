#pragma once

#include "judge/problem/problem.h"

namespace judge {

// The statement as one page that needs no network: its math is set by KaTeX, and that and its pictures are
// inside it. HTML in the statement stays text. Throws UserError if it has math and KaTeX is not installed.
std::string statement_html(const Problem& problem);

}  // namespace judge
