#include "judge/statement/markdown.h"
#include "judge/core/support/text.h"
#include "judge/statement/latex.h"
#include "judge/statement/latex_source.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

TEST(Dollars, PricesStayText) {
  for (const char* text :
       {"A pen costs $2 and ink costs $3.", "From $5-$10, or $5k-$10k.", "It is 5 $ or 3 $.", "US$5 and CA$7",
        "$ 5 + $ 6", "5 $ (or 6 $)", "The signs $, # and $ occur.", "$1\nand $2", "| $1 | $2 |", "Only $"})
    EXPECT_EQ(with_literal_dollars_escaped(text), replace_all(text, "$", "\\$"));
}

TEST(Dollars, FormulasAndCodeAreKept) {
  for (const char* text :
       {"$2$ and $n$th, $a*b*c$", "$ n \\le 5 $ and $ k $, $x $", "$$ a + b $$", "$ 1 + 2 $ and $ 10 $.",
        "$ ab + cd $, $ max(a,b) $", "$1 <= n $", "$\\times$3", "`$a and $b`", "    $a and $b",
        "```\n$a and $b\n```", "\\$2 and \\$3", "$a +\nb$", "[x](http://a/$b$)"})
    EXPECT_EQ(with_literal_dollars_escaped(text), text);
}

TEST(Dollars, APriceDoesNotTakeTheSignOfAFormula) {
  EXPECT_EQ(latex_from_markdown("Pay $2, $n$ times, or $3 for *all* $m$."),
            "Pay \\$2, $n$ times, or \\$3 for \\emph{all} $m$.\n\n");
}

TEST(Footnotes, AreNumberedInTheOrderOfTheirMarks) {
  EXPECT_EQ(
      latex_from_markdown(with_numbered_footnotes("A[^z] b[^a] `[^a]`\n\n[^a]: One\n[^z]: Two words\n")),
      "A[1] b[2] \\texttt{[\\textasciicircum{}a]}\n\n[2] One\n\n[1] Two words\n\n");
}

TEST(PictureLayout, IsTakenOnlyIfAllOfItIsUnderstood) {
  std::string_view text = "{width=30% height=1in .right} rest";
  const PictureLayout layout = take_picture_layout(text);
  EXPECT_EQ(text, " rest");
  EXPECT_DOUBLE_EQ(layout.width->value, 0.3);
  EXPECT_DOUBLE_EQ(layout.height->value, 96);
  EXPECT_TRUE(layout.is_illustration);
  for (const std::string_view other : {"{a, b}", "{width=nan}", "{width=3\"}", "{width=30%", "{}"}) {
    EXPECT_FALSE(take_picture_layout(text = other).width);
    EXPECT_EQ(text, other);
  }
}

TEST(LatexSource, VerbatimTextAndCommentsAreLeftAlone) {
  for (const char* text : {"% \\verb#1# $$$\n", "\\begin{verbatim}\\verb#1# $$$\\end{verbatim}",
                           "\\\\verb#1#", "\\verb|open", "\\"})
    EXPECT_EQ(latex_for_pandoc(text), text);
  EXPECT_EQ(latex_for_pandoc("\\% $$$x$$$"), "\\% $x$");
}

}  // namespace
}  // namespace judge::test
