#pragma once

#include <string>
#include <string_view>

namespace judge {

// Rewrites the parts of a LaTeX statement that pandoc would reject or misread, into forms that
// templates/macros.tex and templates/filter.lua handle:
// - The text of \verb and \lstinline is encoded in hexadecimal, because pandoc tokenises it first and so
//   fails on \verb#1#.
// - The $$$ that Codeforces uses around math becomes $.
// - Polygon's \exmp examples become verbatim text.
// - Custom column types in tables become standard ones, and the width of a tabularx is removed.
// - A picture's scale, an item's label and a list's first number are rewritten so that pandoc keeps them.
// - The optional arguments of a minipage are removed, since a macro can have only one.
// Comments and verbatim environments are not changed.
std::string latex_for_pandoc(std::string_view latex);

}  // namespace judge
