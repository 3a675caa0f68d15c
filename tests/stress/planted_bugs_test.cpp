#include "tests/stress/planted_bugs.h"

#include <fmt/core.h>

#include "judge/core/generate/generate.h"
#include "judge/core/input/parsers.h"
#include "judge/core/support/text.h"
#include "judge/search/shrink/shrink.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

struct Bug {
  std::string name;
  int64_t (*solve)(planted::In, bool);
  std::string input;
  size_t smallest;  // the fewest numbers and characters of a failing input, worked out from the bug
};

#define PLANTED(name) #name, planted::name

const std::string kArray = "n: int(1, 10^5); a: list(n, int(-10^9, 10^9))";
const std::string kTree = "n: int(1, 10^4); t: tree(n)";
const std::string kGraph = "n: int(1, 1000), m: int(0, 2000); ";
const std::string kCases =
    "t: int(1, 1000); repeat t, sum n: 10^4 { n: int(1, 10^4); a: list(n, int(1, 1000)) }";

const std::vector<Bug> kBugs{
    {PLANTED(best_run_may_be_empty), kArray, 2},
    {PLANTED(sum_in_an_int), kArray, 4},
    {PLANTED(second_largest_with_ties), kArray, 3},
    {PLANTED(increasing_run_with_upper_bound), kArray, 3},
    {PLANTED(greedy_change), "n: int(1, 500), amount: int(1, 10^4); coins: list(n, int(2, 5000), distinct)",
     4},
    {PLANTED(pairs_counted_in_an_int), "n: int(1, 10^5); a: list(n, int(0, 1))", 46343},
    {PLANTED(swaps_as_half_the_misplaced), "n: int(1, 10^5); p: shuffle(1..n)", 5},
    {PLANTED(brackets_only_counted), R"~(s: string(int(1, 1000), "()"))~", 2},
    {PLANTED(only_odd_palindromes), R"(s: string(int(1, 2000), "a-z"))", 2},
    {PLANTED(search_without_falling_back),
     R"(text: string(int(1, 2000), "ab"); pattern: string(int(1, 9), "ab"))", 7},
    {PLANTED(last_run_forgotten), R"(s: string(int(1, 10^4), "a-z"))", 2},
    {PLANTED(islands_joined_at_corners), R"(h: int(1, 60), w: int(1, 60); g: grid(h, w, char(".#")))", 6},
    {PLANTED(maze_never_goes_up),
     R"(h: int(1, 60), w: int(1, 60); g: grid(h, w, shuffle("S", "T", fill=char(".#"))))", 4},
    {PLANTED(greedy_grid_path), "h: int(1, 100), w: int(1, 100); g: grid(h, w, int(0, 10^6))", 8},
    {PLANTED(diameter_as_height), kTree, 5},
    {PLANTED(independent_set_by_colouring), kTree, 11},
    {PLANTED(diameter_from_two_deepest), "n: int(1, 10^4); parents: list(n - 1, int(1, i), index=i)", 3},
    {PLANTED(bipartite_in_first_component), kGraph + "g: graph(n, m, simple)", 8},
    {PLANTED(edges_relaxed_only_once), kGraph + "g: graph(n, m, directed, weight=int(1, 10^6))", 8},
    {PLANTED(any_visited_vertex_is_a_cycle), kGraph + "g: graph(n, m, directed, simple)", 4},
    {PLANTED(sparse_table_with_one_block),
     "n: int(1, 2000), q: int(1, 2000); a: list(n, int(1, 10^9)); repeat q { l: int(1, n), r: int(l, n) }",
     7},
    {PLANTED(union_of_members_not_roots),
     R"(n: int(1, 1000), q: int(1, 2000); repeat q { one_of {op: const("+"), a: int(1, n), b: int(1, n)} {op: const("?"), a: int(1, n), b: int(1, n)} })",
     11},
    {PLANTED(state_kept_between_cases), kCases, 5},
    {PLANTED(rest_of_a_case_left_unread), kCases, 6},
};

size_t size_of(std::string_view input) {
  size_t size = 0;
  for (size_t i = 0; i < input.size(); ++i) {
    const bool continues = i > 0 && is_digit(input[i]) && (is_digit(input[i - 1]) || input[i - 1] == '-');
    size += is_space(input[i]) || continues ? 0U : 1U;
  }
  return size;
}

class Planted : public CommandTest, public ::testing::WithParamInterface<Bug> {};

TEST_P(Planted, IsFoundAndShrunkToTheSmallestSize) {
  const Bug& bug = GetParam();
  fs::copy(JUDGE_SOURCE_DIR "/tests/stress/planted_bugs.h", path());
  for (const bool faulty : {false, true}) {
    write(faulty ? "bad/s.cpp" : "good.cpp",
          fmt::format("#include \"planted_bugs.h\"\nint main() {{ return planted::serve(planted::{}, {}); }}",
                      bug.name, faulty));
  }
  fs::copy(path() / "planted_bugs.h", path() / "bad");
  const Json found = judge({"stress", "bad/s.cpp", "--reference", "good.cpp", "--input", bug.input, "--seed",
                            "1", "--cases", "5000", "--json"})
                         .json();
  ASSERT_EQ(found["verdict"], "WA") << found;
  const std::string input = found["counterexample"]["input"];
  EXPECT_EQ(size_of(input), bug.smallest) << input.substr(0, 300);
}

// The shrinker by itself, without the search of tiny inputs that `stress` adds.
TEST_P(Planted, ShrinksToTheSmallestSizeFromALargeInput) {
  const Bug& bug = GetParam();
  const input::Description description = input::compile(input::parse_inline({bug.input}));
  const auto fails = [&](const std::string& text) {
    return bug.solve({text.c_str()}, true) != bug.solve({text.c_str()}, false);
  };
  std::string large;
  for (uint64_t seed = 0; seed < 3000 && (size_of(large) < 300 || !fails(large)); ++seed)
    large = generate(description, {}, {}, seed);
  ASSERT_TRUE(size_of(large) >= 300 && fails(large));

  input::ShrinkState best(description, large, [&](const std::string& text) {
    return fails(text) ? input::CandidateResult::fails : input::CandidateResult::passes;
  });
  shrink(best);
  EXPECT_EQ(size_of(best.text()), bug.smallest) << best.text().substr(0, 300);
}

INSTANTIATE_TEST_SUITE_P(Bug, Planted, ::testing::ValuesIn(kBugs),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace judge::test
