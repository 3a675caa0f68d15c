// NOLINTBEGIN(bugprone-suspicious-missing-comma)

#include "judge/core/support/text.h"
#include "judge/statement/describe.h"
#include "tests/helpers/descriptions.h"
#include "tests/helpers/folder.h"
#include "tests/input/constructs.h"

namespace judge::test {
namespace {

using Wordings = std::vector<std::pair<std::string, std::string>>;

TEST(Wording, TheLastLineOfTheConstraints) {
  const Wordings cases{
      {"a: int(0, 2^64 - 1), b: int(0, 59, width=2), c: choice(-1, 1..9, 20..b)",
       "- `c`: -1, an integer from 1 to 9 or an integer from 20 to b."},
      {R"~(t: token("#", int(0, 23, width=2), ":", char("ab"), string(2, "x-z")))~",
       "- A line with `t`: one word, made of `#`, then an integer from 0 to 23 padded with zeros "
       "to 2 digits, then `:`, then a character from `ab`, then a string of 2 characters from "
       "`x-z`."},
      {R"~(n: int(1, 9); s: string(2 * n, "()", balanced))~",
       "- A line with `s`: a balanced bracket sequence of 2 * n characters from `()`."},
      {"n: int(1, 9); a: list(n, int(1, n), index=i, where=it != i and it > prev(it) - 3)",
       "- A line with `a`: n values, the one at position `i` an integer from 1 to n; for each, "
       "`it != i and it > prev(it) - 3` holds, where `it` is the value and `prev` looks at the "
       "value before, if there is one."},
      {R"~(s: string(5, "ab", where=it != other(it)))~",
       "- A line with `s`: a string of 5 characters from `ab`; for each, `it != other(it)` "
       "holds, where `it` is the character and `other` looks at any earlier character."},
      {"p: shuffle(1..5, index=i, where=it != i)",
       "- A line with `p`: the integers 1 to 5, in any order; for each, at position `i` from 1, "
       "`it != i` holds, where `it` is the value."},
      {"g: grid(3, 3, int(1, 9), symmetric, diagonal=0)",
       "- `g`: 3 lines of 3 values, each an integer from 1 to 9, but on the diagonal 0. It is "
       "symmetric."},
      {R"~(g: grid(3, 3, char(".#"), wall="#"))~",
       "- `g`: 3 lines of 3 characters, each a character from `.#`. Steps up, down, left and "
       "right that avoid `#` lead from the first cell to the last cell."},
      {R"~(g: grid(3, 3, char(".#"), wall="#", connected))~",
       "- `g`: 3 lines of 3 characters, each a character from `.#`. Steps up, down, left and "
       "right that avoid `#` lead from each of the other cells to every one."},
      {R"~(g: grid(3, 3, shuffle("S", "T", fill=char(".#")), wall="#", from="S", to="T"))~",
       "- `g`: 3 lines of 3 characters, which together are one `S` and one `T`, in any order; "
       "every other cell is a character from `.#`. Steps up, down, left and right that avoid `#` "
       "lead from `S` to `T`."},
      {R"~(g: graph(4, 5, strong, no_loops, weight=[int(1, 9), char("ab")]))~",
       "- `g`: a graph on 4 vertices numbered from 1, 5 lines with an edge each: its start and "
       "its end, then an integer from 1 to 9, then a character from `ab`. It is strongly "
       "connected and may have repeated edges but no loops."},
      {"g: graph(4, 3, bipartite, ordered, simple, from=1, to=4)",
       "- `g`: a graph on 4 vertices numbered from 1, 3 lines with an edge each: its two ends, "
       "the lower first. It is bipartite, has a path from vertex 1 to vertex 4 and has no loops "
       "or repeated edges."},
      {"g: graph(4, 3, directed, ordered, to=4)",
       "- `g`: a graph on 4 vertices numbered from 1, 3 lines with an edge each: its start and "
       "its end, the lower first. It has no cycle, has a path from every vertex to vertex 4 and "
       "may have repeated edges."},
      {"repeat 4, where: x > prev(x), layout: convex_polygon(x, y, clockwise, collinear) { x: "
       "int(0, 9), y: int(0, 9) }",
       "- The points (`x`, `y`) are the vertices of a convex polygon, in clockwise order; three "
       "in a row may be on a line."},
      {"repeat 4, layout: disjoint_rectangles(a, b, c, d, touching) { a: int(0, 9), b: int(0, "
       "9), c: int(0, 9), d: int(0, 9) }",
       "- No two of the rectangles from (`a`, `b`) to (`c`, `d`) overlap, though they may touch."},
      {"let s = bag(); x: int(1, 9); let s = add(s, x); require has(s, 3)", "- It holds that `has(s, 3)`."}};
  for (const auto& [text, expected] : cases) {
    const std::string constraints = describe(inline_description(text));
    EXPECT_EQ(trim(split_lines(constraints).back()), expected);
  }
}

TEST(Wording, MistakesInADescription) {
  const Wordings cases{
      {"a: int(0, 5, width=0)", "expected a number from 1 to 30"},
      {"a: real(0, 10^30, 2)", "10^30 does not fit in 64 bits"},
      {"a: list(10^30, int(1, 2))", "10^30 does not fit in 64 bits"},
      {"a: choice(5..1)", "the range from 5 to 1 is empty"},
      {R"~(a: choice("x", 1..5000))~",
       "in a choice that also has text, a range needs fixed ends and at most 1000 numbers"},
      {R"~(a: token("x"))~", "a token needs a part that varies; write const(...)"},
      {"a: token(list(2, int(1, 2)))",
       "list(2, int(1, 2)) cannot be part of a token: use int, real, choice, char or string"},
      {R"~(a: token(int(1, 9), " ", int(1, 9)))~",
       "a token cannot be empty or hold spaces or control characters"},
      {R"~(a: token(int(1, 10^30), "x"))~",
       "int(1, 10^30) cannot be part of a token: use int, real, choice, char or string"},
      {R"~(s: string(4, "(", balanced))~",
       R"~(a balanced string is made of pairs of brackets, such as "()" or "()[]")~"},
      {R"~(s: string(4, "()", balanced, sorted))~", "a balanced string takes no other option"},
      {"n: int(1, 9); require n > prev(n)",
       "prev(...) and other(...) can only be used in the 'where' of a list or repeat"},
      {"a: list(9999, int(1, 9), where=it != other(it))",
       "a condition on every pair allows at most 5000 items, but 9999 can be larger; use prev(...), "
       "'distinct' or a 'layout'"},
      {"g: grid(2, 3, int(1, 9), symmetric)",
       "a symmetric grid has one size for its rows and columns, as in grid(n, n, ...)"},
      {R"~(g: grid(2, 3, char(".#"), connected))~",
       R"~(this grid has no wall for its paths to avoid; add one, as in wall="#")~"},
      {R"~(g: grid(2, 2, char("01"), diagonal=0))~",
       "0 is not a character in quotes, as the other cells are"},
      {"g: graph(3, 3, strong, acyclic)", "a strongly connected graph has cycles"},
      {"g: graph(3, 3, bipartite, directed)", "only an undirected graph can be bipartite"},
      {"g: tree(3, from=1)", "from= and to= are for a graph; write graph(n, n - 1, directed, ...)"},
      {"repeat 3, layout: convex(x, y) { x: int(0, 9), y: int(0, 9) }",
       "unknown layout 'convex'; did you mean 'convex_polygon'?"},
      {"repeat 3, layout: convex_polygon(x) { x: int(0, 9), y: int(0, 9) }",
       "expected a name, as in convex_polygon(x, y), found ')'"},
      {R"~(repeat 3, layout: convex_polygon(x, y) { x: int(0, 9), y: char("a") })~",
       "'y' is not an int or a real"},
      {"n: int(1, 9); let n = 2", "'n' is a part of the input, so 'let' cannot change it"},
      {"let s = bag(); let s = 1", "1 is a different kind of value from the one that 's' first had"},
      {"n: int(1, 9); require has(n, 1)", "n is not a bag; make one with 'let: s = bag()'"},
      {"a: list(3, int(1, 10^30)); require max(a) > 0", "a holds numbers beyond 64 bits"},
      {"a: int(1, 10^30, width=30)", "width= is for bounds within 64 bits"},
      {"a: int(1, 10^30); b: choice(a, 3)", "a does not fit in 64 bits"},
      {R"~(g: grid(2, 2, int(0, 1), wall="1"))~", R"~(int(0, 1) has no cell "1")~"},
      {R"~(g: grid(2, 3, char(".#"), wall="#", from="S"))~", R"~(char(".#") has no cell "S")~"}};
  for (const auto& each : cases)
    EXPECT_THAT(error_of([&] { inline_description(each.first); }), testing::EndsWith(": " + each.second));
}

}  // namespace
}  // namespace judge::test

// NOLINTEND(bugprone-suspicious-missing-comma)
