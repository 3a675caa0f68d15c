#pragma once

#include "judge/core/toolchain/builder.h"
#include "judge/statement/pictures.h"
#include "judge/statement/statement.h"

namespace judge {

// Returns the statement as Markdown, with the limits, the input's constraints, the examples and the scoring.
std::string render_statement(const Problem& problem);

// Returns the statement as an HTML fragment with its pictures embedded. The script statement.js typesets its
// math. Any HTML in the statement's source is shown as text.
std::string statement_markup(const Problem& problem, const BuilderSource& builder, const Notify& notify);

// Wraps the result of statement_markup() in a page that needs no network, with KaTeX embedded. Throws
// UserError if the statement has math and KaTeX is not installed.
std::string statement_page(const std::string& title, const std::string& markup);

}  // namespace judge
