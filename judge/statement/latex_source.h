#pragma once

#include <string>
#include <string_view>

namespace judge {

// Rewrites the parts of a LaTeX statement that pandoc would refuse or misread, into forms that
// templates/macros.tex and templates/filter.lua take up:
// - \verb and \lstinline, whose text is passed in hexadecimal. Pandoc splits it into TeX's tokens first, and
// so
//   fails on \verb#1#.
// - The $$$ of Codeforces, which becomes $.
// - The examples of Polygon's \exmp, which become verbatim text.
// - A table's columns of a type that the statement defines, and the width of a tabularx.
// - The scale of a picture, the label of an item and the first number of a list, which pandoc drops.
// - The optional arguments of a minipage, which are more than a macro can have.
// Comments and verbatim environments stay as they are.
std::string latex_for_pandoc(std::string_view latex);

}  // namespace judge
