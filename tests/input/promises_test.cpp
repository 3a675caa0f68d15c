// Copies, conditions on graphs, open-ended lists and computed intervals, against the plainest ways to the
// same answers. constructs.cpp has the descriptions with which they are generated, shrunk and exported.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <numeric>

#include "judge/core/generate/generate.h"
#include "judge/core/input/read.h"
#include "judge/core/support/text.h"
#include "tests/helpers/descriptions.h"
#include "tests/input/constructs.h"

namespace judge::test {
namespace {

using ::testing::HasSubstr;
using Numbers = std::vector<int64_t>;

Numbers random_numbers(input::Bounds sizes, input::Bounds values, input::Random& random) {
  Numbers numbers(static_cast<size_t>(random.within(sizes)));
  for (int64_t& number : numbers) number = random.within(values);
  return numbers;
}

bool is_valid(const std::string& description, const std::string& text) {
  return validity(inline_description(description), text) == "valid";
}

// Tries every way to leave items out of the longer list.
int64_t fewest_changes(const Numbers& a, const Numbers& b) {
  if (a.size() < b.size()) return fewest_changes(b, a);
  int64_t fewest = 0;
  if (a.size() == b.size()) {
    for (size_t i = 0; i < a.size(); ++i) fewest += a[i] != b[i] ? 1 : 0;
    return fewest;
  }
  fewest = INT64_MAX;
  for (ptrdiff_t left_out = 0; left_out < std::ssize(a); ++left_out) {
    Numbers shorter = a;
    shorter.erase(shorter.begin() + left_out);
    fewest = std::min(fewest, 1 + fewest_changes(shorter, b));
  }
  return fewest;
}

TEST(Promises, ACopyAgreesWithTryingEveryAlignmentAndOrder) {
  input::Random random(1);
  for (int round = 0; round < 1500; ++round) {
    const Numbers a = random_numbers({0, 5}, {1, 3}, random);
    const Numbers b = random_numbers({0, 5}, {1, 3}, random);
    const int64_t allowed = random.within({0, 3});
    const bool is_shuffled = random.one_in(2);
    int64_t fewest = fewest_changes(a, b);
    Numbers order = b;
    std::ranges::sort(order);
    do {
      fewest = std::min(fewest, fewest_changes(a, is_shuffled ? order : b));
    } while (is_shuffled && std::next_permutation(order.begin(), order.end()));
    const std::string description =
        fmt::format("a: list(int(0, 5), int(1, 3)); b: list(int(0, 5), int(1, 3), like=a, changes={}{})",
                    allowed, is_shuffled ? ", shuffled" : "");
    const std::string text = fmt::format("{}\n{}\n", fmt::join(a, " "), fmt::join(b, " "));
    ASSERT_EQ(is_valid(description, text), fewest <= allowed) << description << "\n" << text;
  }
}

TEST(Promises, GeneratedCopiesUseEveryAllowedNumberOfChanges) {
  const input::Description description =
      inline_description("a: list(6, int(1, 1000)); b: list(int(4, 7), int(1, 1000), like=a, changes=3)");
  std::set<int64_t> seen;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    const input::Value value =
        read(description, generate(description, {}, {.values = input::Style::Values::uniform}, seed));
    std::array<Numbers, 2> lists;
    for (size_t i = 0; i < lists.size(); ++i) {
      for (const input::Value& item : value[i].items()) lists.at(i).push_back(item.number());
    }
    seen.insert(fewest_changes(lists[0], lists[1]));
  }
  EXPECT_THAT(seen, ::testing::ElementsAre(0, 1, 2, 3));
}

TEST(Promises, ALongCopyOfAnotherLengthCanAlwaysBeChecked) {
  const input::Description description =
      inline_description("a: list(50000, int(1, 10^9)); b: list(40000, int(1, 10^9), like=a, changes=30000)");
  for (uint64_t seed = 0; seed < 3; ++seed)
    EXPECT_EQ(validity(description, generate(description, {}, input::preset_style(0), seed)), "valid");
  EXPECT_THAT(
      [] { generate(inline_description("a: list(3, int(7, 7)); list(3, int(1, 2), like=a)"), {}, {}, 1); },
      ::testing::ThrowsMessage<UserError>(HasSubstr("a has the item 7, which its copy")));
}

TEST(Promises, TheFunctionsOfAGraphAgreeWithItsAdjacencyMatrix) {
  constexpr size_t kVertices = 5;
  input::Random random(2);
  for (int round = 0; round < 200; ++round) {
    const bool is_directed = random.one_in(2);
    std::array<std::array<int, kVertices>, kVertices> edges{};
    const size_t edge_count = random.below(7);
    std::string text = fmt::format("{}\n", edge_count);
    for (size_t edge = 0; edge < edge_count; ++edge) {
      const size_t from = random.below(kVertices);
      const size_t to = random.below(kVertices);
      ++edges.at(from).at(to);
      if (!is_directed) ++edges.at(to).at(from);
      text += fmt::format("{} {}\n", from, to);
    }
    auto paths = edges;
    for (size_t via = 0; via < kVertices; ++via) {
      for (auto& row : paths) {
        for (size_t to = 0; to < kVertices; ++to)
          row.at(to) += row.at(via) > 0 && paths.at(via).at(to) > 0 ? 1 : 0;
      }
    }
    for (size_t query = 0; query < 30; ++query) {
      const size_t from = random.below(kVertices);
      const size_t to = random.below(kVertices);
      text += fmt::format("{} {} {} {:d} {:d}\n", from, to,
                          std::reduce(edges.at(from).begin(), edges.at(from).end()),
                          edges.at(from).at(to) > 0, from == to || paths.at(from).at(to) > 0);
    }
    const std::string description = fmt::format(
        "m: int(0, 9); g: graph(5, m, base=0{}); repeat 30 {{ u: int(0, 4), v: int(0, 4), const(degree(g, "
        "u)), "
        "const(edge(g, u, v)), const(path(g, u, v)) }}",
        is_directed ? ", directed" : "");
    ASSERT_EQ(validity(inline_description(description), text), "valid") << description << "\n" << text;
  }
}

TEST(Promises, AnOpenEndedListLeavesTheLastWordsToTheFieldsAfterIt) {
  input::Random random(3);
  for (int round = 0; round < 500; ++round) {
    const Numbers words = random_numbers({0, 7}, {0, 4}, random);
    const bool fits = words.size() >= 3 && words.size() <= 5 && words.end()[-2] <= 1 && words.back() >= 2 &&
                      std::all_of(words.begin(), words.end() - 2, [](int64_t word) { return word >= 1; });
    const std::string text = fmt::format("{}\n", fmt::join(words, " "));
    ASSERT_EQ(is_valid("a: list(int(1, 3), int(1, 4)), x: int(0, 1), y: int(2, 4)", text), fits) << text;
  }
  const input::Description named = inline_description(R"(name: line(int(1, 20), "a-z "), age: int(0, 99))");
  EXPECT_EQ(text_of(read(named, "ada king 36\n")[0]), "ada king");
}

TEST(Promises, ComputedIntervalsAgreeWithTryingEveryPair) {
  input::Random random(4);
  for (int round = 0; round < 1000; ++round) {
    const bool may_touch = random.one_in(2);
    const Numbers centres = random_numbers({3, 3}, {0, 20}, random);
    const Numbers radii = random_numbers({3, 3}, {1, 3}, random);
    bool are_apart = true;
    std::string text;
    for (size_t i = 0; i < centres.size(); ++i) {
      text += fmt::format("{} {}\n", centres[i], radii[i]);
      for (size_t j = 0; j < i; ++j)
        are_apart &= std::abs(centres[i] - centres[j]) >= radii[i] + radii[j] + (may_touch ? 0 : 1);
    }
    const std::string description =
        fmt::format("repeat 3, layout: disjoint_intervals(x - r, x + r{}) {{ x: int(0, 20), r: int(1, 3) }}",
                    may_touch ? ", touching" : "");
    ASSERT_EQ(is_valid(description, text), are_apart) << description << "\n" << text;
  }
}

TEST(Promises, MistakesAreNamed) {
  const auto error_of = [](const std::string& text) -> std::string {
    try {
      inline_description(text);
    } catch (const UserError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_THAT(error_of(R"(a: list(3, int(1, 9)); string(3, "ab", like=a))"),
              HasSubstr("a is not a list or string with items like"));
  EXPECT_THAT(error_of("a: list(3, int(1, 9), changes=1)"), HasSubstr("'changes' must follow like="));
  EXPECT_THAT(error_of("a: perm(3); list(3, int(1, 9), like=a, sorted)"),
              HasSubstr("like= can be combined only with"));
  EXPECT_THAT(error_of("a: perm(3); require path(a, 1, 2)"), HasSubstr("a is not a tree or a graph"));
  EXPECT_THAT(error_of("list(int(1, 3), int(1, 9)), perm(3)"), HasSubstr("only single words can follow"));
  EXPECT_THAT(error_of("repeat 3, layout: disjoint_intervals(x, x * x) { x: int(1, 9) }"),
              HasSubstr("x * x must be a sum of multiples"));
  EXPECT_THAT(error_of("repeat 3, layout: convex_polygon(x + 1, y) { x: int(1, 9), y: int(1, 9) }"),
              HasSubstr("expected a name"));
}

}  // namespace
}  // namespace judge::test
