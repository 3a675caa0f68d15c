#include "judge/core/input/read.h"

#include "judge/core/input/write.h"
#include "tests/helpers/descriptions.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

// Each input with "valid" or the start of its error.
void expect_validity(std::string_view yaml, const std::vector<std::pair<std::string, std::string>>& cases) {
  const input::Description description = description_of(yaml);
  for (const auto& [text, start] : cases) {
    const std::string said = validity(description, text);
    EXPECT_THAT(said, StartsWith(start)) << text;
    if (said == "valid") {
      EXPECT_EQ(write(description.items, read(description, text)), text);
    }
  }
}

TEST(Read, NumbersAndSpacing) {
  expect_validity("- n: int(0, 10^2)\n  k: int(-5, n)",
                  {{"7 -5\n", "valid"},
                   {"101 1\n", "1:1: n has the value 101, above its maximum 10^2"},
                   {"7 8\n", "1:3: k has the value 8, above its maximum n (7)"},
                   {"7 -6\n", "1:3: k has the value -6, below its minimum -5"},
                   {repeated("9", 60) + " 1\n", "1:1: n has the value 999"},
                   {"07 1\n", "1:1: n should be an integer with no '+', leading zero or '-0'"},
                   {"+7 1\n", "1:1: n should be"},
                   {"7 -0\n", "1:3: k should be"},
                   {"7  1\n", "1:2: expected k, found an extra space"},
                   {"7\t1\n", "1:2: expected k, found a tab"},
                   {"7\n1\n", "1:2: expected k, found the end of the line"},
                   {"7 1 \n", "1:4: expected the end of the line, found an extra space"},
                   {"7 1\r\n", "1:4: expected the end of the line, found a carriage return"},
                   {"7 1", "1:4: expected the end of the line, found the end of the input"},
                   {"7 1\n\n", "2:1: expected the end of the input, found an empty line"}});
  expect_validity("- x: real(-0.5, 2, 2)", {{"-0.05\n", "valid"},
                                            {"2.00\n", "valid"},
                                            {"2.01\n", "1:1: x has the value 2.01, above"},
                                            {"1.5\n", "1:1: x should be a number with 2 decimals"},
                                            {"-0.00\n", "1:1: x should"},
                                            {".50\n", "1:1: x should"}});
}

TEST(Read, TokensAndText) {
  expect_validity("- c: choice(\"up\", 7)\n  s: string(int(1, 3), \"a-c-\")\n- t: line(int(0, 4), \"a \")",
                  {{"up a-c\n a a\n", "valid"},
                   {"7 a\n\n", "valid"},
                   {"Up a\n\n", "1:1: c has 'Up', which is not in choice"},
                   {"up abd\n\n", "1:6: s has 'd'"},
                   {"up aaaa\n\n", "1:4: s has 4 characters, not 1 to 3"}});
}

TEST(Read, Lists) {
  expect_validity("- n: int(0, 9)\n- a: list(n, int(1, 9), distinct, sorted)",
                  {{"0\n\n", "valid"},
                   {"2\n1 5\n", "valid"},
                   {"3\n1 5\n", "2:4: a has 2 values, not n (3)"},
                   {"1\n1 5\n", "2:2: expected the end of the line"},
                   {"2\n5 1\n", "2:3: a is not sorted"},
                   {"2\n5 5\n", "2:3: a is not distinct"}});
  expect_validity("- p: list(int(1, 3), int(1, i), index=i)",
                  {{"1 2 1\n", "valid"}, {"1 3\n", "1:3: p has the value 3, above its maximum i (2)"}});
}

TEST(Read, ShufflesAndGrids) {
  expect_validity("- n: int(1, 3)\n- d: shuffle(n * \"W\", 1..n)",
                  {{"2\nW 2 W 1\n", "valid"},
                   {"2\nW W W 1\n", "2:5: d holds 'W' more often than"},
                   {"1\nW 2\n", "2:3: d holds '2', which is not in"},
                   {"2\nW 2 W\n", "2:6: d lacks a '1'"}});
  expect_validity("- g: grid(2, 3, shuffle(\"S\", \"T\", fill=char(\".#\")))",
                  {{"S.#\n..T\n", "valid"},
                   {"S.#\n..S\n", "2:3: g has 'S'"},
                   {"S.#\n...\n", "1:1: g lacks a 'T'"},
                   {"S.#\n.T\n", "2:1: row 2 of g has 2 cells, not 3"}});
  expect_validity("- g: grid(int(1, 3), int(1, 3), int(0, 9))",
                  {{"1 2\n3 4\n", "valid"}, {"1 2\n3\n", "2:1: row 2 of g has 1 cell, not 2"}});
}

TEST(Read, TreesAndGraphs) {
  expect_validity("- t: tree(3, weight=int(1, 9))",
                  {{"1 2 5\n3 2 1\n", "valid"},
                   {"1 2 5\n2 1 1\n", "2:1: t is not simple"},
                   {"1 4 5\n", "1:3: t has the vertex '4', not one from 1 to 3"}});
  expect_validity("- t: tree(4, base=0, directed)",
                  {{"0 1\n1 2\n1 3\n", "valid"},
                   {"0 1\n2 1\n1 3\n", "2:1: t has an edge that does not lead away"},
                   {"0 1\n1 2\n2 0\n", "3:1: t has a cycle"}});
  expect_validity(
      "- g: graph(4, 3, connected)",
      {{"1 2\n3 4\n2 3\n", "valid"}, {"1 2\n3 4\n1 1\n", "1:1: g is not connected: it has 2 parts"}});
  expect_validity("- g: graph(10^18, 3, directed, acyclic)",
                  {{"1 2\n1 3\n2 3\n", "valid"}, {"1 2\n3 1\n2 3\n", "1:1: g has a directed cycle"}});
  expect_validity("- g: graph(2, 2, directed, simple)",
                  {{"1 2\n2 1\n", "valid"}, {"1 2\n2 2\n", "2:1: g is not simple: this edge is a loop"}});
}

TEST(Read, Blocks) {
  expect_validity(
      "- t: int(1, 9)\n- repeat: t\n  index: i\n  distinct: [x, y]\n  sum: {x * y: 10}\n  each:\n  - {x: "
      "'int(1, i)', y: 'int(1, 9)'}",
      {{"2\n1 2\n2 4\n", "valid"},
       {"2\n1 2\n1 2\n", "3:1: this repeats an earlier (x, y)"},
       {"2\n1 3\n2 4\n", "3:1: the sum of x * y exceeds its maximum 10"},
       {"2\n1 2\n", "3:1: expected x, found the end of the input"}});
  expect_validity(
      "- repeat: eof\n  until: 0\n  each:\n  - one_of:\n    - {op: const(\"add\"), x: 'int(1, 9)'}\n    - "
      "op: const(\"pop\")",
      {{"add 1\npop\n0\n", "valid"},
       {"0\n", "valid"},
       {"pop\n", "2:1: the input ends before the line '0'"},
       {"top\n0\n", "1:1: expected one of add, pop, found 'top'"}});
  expect_validity("- n: int(0, 10^18)\n- repeat: n\n  each:\n  - repeat: 0\n    each: [{x: 'int(1, 1)'}]",
                  {{"1000000000000\n", "2:1: the input has more than the limit"}});
}

TEST(Read, RelaxedSpacingIsMadeExact) {
  const auto description = description_of("- n: int(0, 9)\n  m: int(0, 9)\n- a: list(n, int(1, 9))");
  EXPECT_EQ(write(description.items, read(description, " 0\t 3 ", input::Spacing::relaxed)), "0 3\n\n");
  EXPECT_EQ(write(description.items, read(description, "2 3\n1  2\n\n \n", input::Spacing::relaxed)),
            "2 3\n1 2\n");
}

TEST(Read, HeedsANarrowing) {
  const auto description = description_of("- n: int(1, 9)\n- a: list(n, int(1, 9))");
  const auto narrowing = narrowing_of(description, "{n: 1..2, a: max}");
  const auto error_in = [&](const char* text) {
    return error_of([&] { read(description, text, input::Spacing::strict, narrowing); });
  };
  EXPECT_EQ(error_in("2\n9 9\n"), "no error");
  EXPECT_EQ(error_in("3\n9 9 9\n"), "n is outside 'n: 1..2'");
  EXPECT_EQ(error_in("1\n8\n"), "a is outside 'a: max'");
}

}  // namespace
}  // namespace judge::test
