#include "judge/statement/latex.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

TEST(Latex, KeepsMathAndEscapesEverythingElse) {
  EXPECT_EQ(latex_from_markdown("50% of $a_i \\le 10^5$ in `x_{1}` \\input{y} **& more**"),
            "50\\% of $a_i \\le 10^5$ in \\texttt{x\\_\\{1\\}} \\textbackslash{}input\\{y\\} \\textbf{\\& "
            "more}\n\n");
}

TEST(Latex, HasHeadingsListsCodeAndTables) {
  EXPECT_THAT(
      latex_from_markdown(
          "## Input\n\n- a\n  - b\n\n```\n\\end{verbatim} #\n```\n\n| x | y |\n|---|---|\n| 1 | 2 |\n"),
      AllOf(StartsWith("\\section*{Input}"), HasSubstr("\\item{} a\n\\begin{itemize}\n\\item{} b"),
            HasSubstr("\\begin{verbatim}\n\\end {verbatim} #\n\\end{verbatim}"), HasSubstr("1 & 2 \\\\")));
}

}  // namespace
}  // namespace judge::test
