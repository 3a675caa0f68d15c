#pragma once

#include "judge/core/toolchain/builder.h"
#include "judge/statement/pictures.h"
#include "judge/statement/statement.h"

namespace judge {

// The statement as Markdown, with the limits, the input's constraints, the examples and the scoring.
std::string render_statement(const Problem& problem);

// The statement as a part of a page. Its pictures are inside it, and the script statement.js sets its math.
// HTML in it stays text.
std::string statement_markup(const Problem& problem, const BuilderSource& builder, const Notify& notify);

// That as one page that needs no network, with KaTeX inside it. Throws UserError if it has math and KaTeX is
// not installed.
std::string statement_page(const std::string& title, const std::string& markup);

}  // namespace judge
