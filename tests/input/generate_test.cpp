#include "judge/core/generate/generate.h"

#include <set>

#include "judge/core/generate/second_generation.h"
#include "judge/core/input/parsers.h"
#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/problem/problem.h"
#include "judge/core/support/hash.h"
#include "tests/helpers/descriptions.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

using input::Style;
using input::Value;

const Style kMax{Style::Sizes::largest, Style::Values::uniform};

// The values of a default plan, each checked by reading it back.
std::vector<Value> planned(std::string_view yaml, std::string_view with = "{}") {
  const input::Description description = description_of(yaml);
  const input::Narrowing narrowing = narrowing_of(description, with);
  std::vector<Value> values;
  for (size_t index = 0; index < 32; ++index) {
    const Value& value = values.emplace_back(
        read(description, generate(description, narrowing, input::planned_style(index, 32, 1), index)));
    EXPECT_EQ(error_of([&] {
                read(description, write(description.items, value), input::Spacing::strict, narrowing);
              }),
              "no error")
        << yaml;
  }
  return values;
}

std::set<int64_t> numbers_at(const std::vector<Value>& inputs, size_t item) {
  std::set<int64_t> numbers;
  for (const Value& input : inputs) numbers.insert(input[item].number());
  return numbers;
}

TEST(Generate, ThePlanReachesBothBoundsAndGrowsBetweenThem) {
  const std::vector<Value> inputs = planned("- n: int(1, 10^4)\n- a: list(n, int(-2^63, 2^63 - 1))");
  const std::set<int64_t> sizes = numbers_at(inputs, 0);
  EXPECT_EQ(*sizes.begin(), 1);
  EXPECT_EQ(*sizes.rbegin(), 10000);
  for (const int64_t decade : {1, 10, 100, 1000}) EXPECT_LT(*sizes.upper_bound(decade), 10 * decade);
  EXPECT_EQ(inputs[0][1][0].number(), INT64_MIN);
  EXPECT_EQ(inputs[1][1][0].number(), INT64_MAX);
}

TEST(Generate, NarrowingIsFollowedByWhatDependsOnItAndByWhatItDependsOn) {
  const std::string yaml = "- n: int(1, 10^6)\n  k: int(0, n - 1)\n  side: choice(\"a\", \"b\")";
  for (const Value& input : planned(yaml, "{n: 5, k: max, side: b}")) EXPECT_EQ(input[1].number(), 4);
  EXPECT_EQ(*numbers_at(planned(yaml, "{k: 999990}"), 0).begin(), 999991);
  EXPECT_EQ(*numbers_at(planned(yaml, "{n: 900000..10^9}"), 0).rbegin(), 1000000);
}

TEST(Generate, TightConstraintsAreMetByConstruction) {
  EXPECT_EQ(planned("- n: int(1, 10^6)\n- p: list(n, int(1, 3000), distinct)").back()[0].number(), 3000);
  EXPECT_EQ(
      planned("- n: int(1, 60)\n  m: int(0, 10^6)\n- g: graph(n, m, simple, connected)").back()[1].number(),
      60 * 59 / 2);
  EXPECT_EQ(
      planned(
          "- k: int(1, 10^6)\n- repeat: k\n  distinct: [x, y]\n  each: [{x: 'int(1, 40)', y: 'int(x, 40)'}]")
          .back()[0]
          .number(),
      820);
  EXPECT_EQ(planned("- n: int(1, 999)\n- w: list(n, string(int(1, 3), \"ab\"), distinct)").back()[0].number(),
            14);
  EXPECT_EQ(planned("- {n: 'int(1, 10^9)', m: 'int(1, 10^9)'}\n- require: n + m == 1234567890").size(), 32U);
  EXPECT_EQ(planned("- {h: 'int(1, 10^4)', w: 'int(1, 10^4)'}\n- require: h * w <= 30000\n- g: grid(h, w, "
                    "shuffle(\"S\", \"T\", fill=char(\".\")))")
                .back()[1]
                .number(),
            3);
}

TEST(Generate, ASumBudgetGoesToManySmallCasesOrFewLargeOnes) {
  const std::vector<Value> inputs = planned(
      "- t: int(1, 1000)\n- repeat: t\n  sum: {n: 5000}\n  each:\n  - n: int(1, 5000)\n  - a: list(n, int(1, "
      "9))");
  EXPECT_EQ(inputs[31][0].number(), 1000);
  EXPECT_EQ(inputs[30][1][0][0].number(), 5000);
  EXPECT_EQ(planned("- t: int(1, 10^6)\n- repeat: t\n  sum: {len(s): 900}\n  each: [{s: 'string(int(3, 900), "
                    "\"ab\")'}]")
                .back()[0]
                .number(),
            300);
}

TEST(Generate, AConditionDoesNotMakeSmallTestsLarge) {
  EXPECT_EQ(planned("- n: int(1, 10^4)\n- require: n % 2 == 0\n- a: list(n, int(1, 9))")[0][0].number(), 2);
  const std::vector<Value> queries = planned(
      "- {n: 'int(1, 10^5)', q: 'int(1, 50)'}\n- repeat: q\n  each: [{l: 'int(1, n)', r: 'int(1, n)'}, "
      "require: l < r]");
  EXPECT_LT(queries[0][0].number(), 10);
  EXPECT_EQ(queries[31][0].number(), 100000);
}

TEST(Generate, AConditionOnATotalDoesNotMakeLargeTestsSmall) {
  for (const std::string rest : {"- a: list(n, int(1, 10^6))\n- require: sum(a) <= 10^6",
                                 "- a: list(n, int(-2^63, 2^63 - 1), sorted)\n- require: sum(a) == 0",
                                 "- s: string(2 * n, \"()\")\n- require: n == count(s, \"(\")",
                                 "- a: list(n, int(0, 5))\n- require: 2 * n < sum(a) < 3 * n + 1"}) {
    const std::vector<Value> inputs = planned("- n: int(1, 10^4)\n" + rest);
    for (size_t index = 28; index < 32; ++index) EXPECT_EQ(inputs[index][0].number(), 10000) << rest;
  }
  EXPECT_EQ(
      planned("- n: int(1, 10^4)\n- a: list(n, int(2, 9))\n- require: sum(a) <= 100").back()[0].number(), 50);
}

TEST(Generate, TreesOfGenerationOneComeAsPathsStarsAndMore) {
  const auto description = description_of("- t: tree(50)");
  std::set<int> largest_degrees;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    std::vector<int> degree(51);
    const Value input = read(description, generate(description, {}, {.generation = 1}, seed));
    for (const Value& edge : input[0].items()) {
      for (const Value& end : edge.items()) ++degree.at(static_cast<size_t>(end.number()));
    }
    largest_degrees.insert(*std::max_element(degree.begin(), degree.end()));
  }
  EXPECT_THAT(largest_degrees, ::testing::IsSupersetOf({2, 3, 6, 26, 49}));
}

TEST(Generate, ListsComeEqualSortedAndExtreme) {
  const auto description = description_of("- a: list(20, int(-10^9, 10^9))");
  std::set<std::string> kinds;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    const Value list = read(description, generate(description, {}, {}, seed))[0];
    const auto items = list.items();
    const bool up = std::is_sorted(items.begin(), items.end());
    const bool down = std::is_sorted(items.rbegin(), items.rend());
    kinds.insert(up && down ? "equal" : up ? "ascending" : down ? "descending" : "mixed");
    if (std::count(items.begin(), items.end(), Value(-1'000'000'000)) > 0) kinds.insert("extreme");
  }
  EXPECT_EQ(kinds.size(), 5U);
}

TEST(Generate, WhatCannotBeSatisfiedIsAnErrorThatNamesIt) {
  const std::vector<std::pair<std::string, std::string>> impossible{
      {"- n: int(1, 9)\n- require: n > 9",
       "p.yaml:2:12: no input could be generated: 'require: n > 9' was never met"},
      {"- a: list(1000, int(0, 9))\n- require: sum(a) < 0", "'require: sum(a) < 0'"},
      {"- a: list(5, int(1, 4), distinct)", "needs more distinct values than there are"},
      {"- n: int(1, 3)\n- k: int(5, n)", "int(5, n) has no possible value"},
      {"- g: graph(3, 4, simple)", "too many edges"},
      {"- g: graph(5, 3, connected)", "too few edges"},
      {"- g: grid(2, 2, shuffle(1..5))", "more values than cells"},
      {"- repeat: 5\n  sum: {n: 9}\n  each: [{n: 'int(2, 9)'}]",
       "too many iterations to stay within its 'sum'"},
      {"- repeat: 5\n  distinct: x\n  each: [{x: 'int(1, 4)'}]",
       "more iterations than there are distinct values"},
      {"- n: int(1, 10^12)\n- a: list(n, int(1, 9))", "p.yaml:2:6: this makes an input of more than"},
      {"- repeat: 10^5\n  each: [{a: 'list(10^5, int(1, 9))'}]", "this makes an input of more than"},
      {"- n: int(10^10, 10^10)\n- k: int(1, n * n)", "n * n does not fit in 64 bits"},
  };
  for (const auto& [yaml, cause] : impossible) {
    const auto description = description_of(yaml);
    EXPECT_THAT(error_of([&] { generate(description, {}, kMax, 1); }), HasSubstr(cause)) << yaml;
  }
}

// `generation: 1` promises these bytes in every release. If this fails, add a generation; do not edit a hash.
TEST(Generate, BytesArePinned) {
  const std::vector<std::pair<std::string, std::string>> golden{
      {"- board: grid(4, 4, shuffle(1..16))", "341b6e5d8ff13743"},
      {"- n: int(1, 2000)\n  x: real(-1, 1, 3)\n- a: list(n, int(-10^9, 10^9))\n- p: list(n - 1, int(1, i), "
       "index=i)",
       "61855a1bca5bf898"},
      {"- n: int(1, 500)\n- a: list(n, int(1, 600), distinct)\n- b: list(n, int(1, 9), sorted)\n- w: list(n, "
       "string(int(1, 9), \"a-c\"), distinct)",
       "36c5b034958072e8"},
      {"- n: int(1, 300)\n- d: shuffle(n * \"W\", n * \"B\")\n- s: line(int(0, 50), \"a-z \")\n- g: grid(n, "
       "3, shuffle(\"S\", fill=char(\".#\")))",
       "f4d546088a1a0201"},
      {"- n: int(1, 200)\n  m: int(0, 900)\n- t: tree(n, weight=int(1, 9))\n- g: graph(n, m, simple, "
       "directed, acyclic)\n- h: graph(n, m, connected)",
       "e03ad1a9cc49feef"},
      {"- t: int(1, 50)\n- repeat: t\n  sum: {n * m: 999}\n  distinct: [n, m]\n  each:\n  - {n: 'int(1, "
       "99)', m: 'int(1, 99)'}\n  - require: n != m",
       "19c906ae98de0b25"},
      {"- repeat: eof\n  until: end\n  each:\n  - one_of:\n    - {op: const(\"add\"), x: 'int(1, 99)'}\n    "
       "- op: const(\"pop\")",
       "7a9e15a0faa39622"},
  };
  for (const auto& [yaml, hash] : golden) {
    const auto description = description_of(yaml);
    std::string all;
    for (size_t index = 0; index < 32; ++index)
      all += generate(description, {}, input::planned_style(index, 32, 1), index);
    EXPECT_EQ(hash_of({all}).substr(0, 16), hash) << yaml;
  }
}

// The same for `generation: 2`, with every option of every topic.
TEST(Generate, BytesOfGenerationTwoArePinned) {
  const std::vector<std::pair<std::string, std::string>> golden{
      {"n: int(1, 400), k: int(1, 10^18); a: list(n, int(-10^9, 10^9)); p: shuffle(1..n); s: string(n, "
       "\"a-z\")",
       "af7780545ee4fd3e"},
      {"n: int(2, 90), q: int(1, 90); t: tree(n, weight=int(1, 99)); repeat q { one_of { op: const(1), l: "
       "int(1, n), r: int(l, n) } { op: const(2), x: int(-999, 999), y: int(-999, 999) } }",
       "5252bbcfe4f451a1"},
      {"t: int(1, 9); repeat t, sum n: 60 { n: int(1, 60), m: int(0, 150); g: graph(n, m, simple, directed, "
       "weight=int(0, 10^9)); c: grid(n, 9, char(\".#\"), wall=\"#\") }",
       "478ae777be21583f"},
      {"n: int(3, 40), b: int(0, 2^64 - 1); a: list(n, choice(-1, 2..999), where=it != prev(it)); s: "
       "string(2 * n, \"()\", balanced); repeat n, layout: convex_polygon(x, y) { x: int(0, 999), y: int(0, "
       "999) }",
       "f8830dc8ad5231c9"}};
  for (const auto& [text, hash] : golden) {
    const input::Description description = input::compile(input::parse_inline({text}));
    std::string all;
    for (size_t index = 0; index < 48; ++index)
      all += generate(description, {}, input::planned_style(index, 48, 2), index);
    for (const input::ShapeCategory* topic : input::all_shape_categories()) {
      for (const std::string_view option : topic->shapes) {
        input::Style style = input::preset_style(0);
        style.choices[std::string(topic->name)] = option;
        all += generate(description, {}, style, 1);
      }
    }
    EXPECT_EQ(hash_of({all}).substr(0, 16), hash) << text;
  }
}

}  // namespace
}  // namespace judge::test
