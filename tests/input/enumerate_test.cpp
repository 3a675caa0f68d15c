#include "judge/search/stress/enumerate_inputs.h"

#include <set>

#include "judge/commands/validate/bounds_coverage.h"
#include "judge/core/generate/generate.h"
#include "judge/core/input/read.h"
#include "tests/helpers/descriptions.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

TEST(Enumerate, ListsEveryValidInputOnce) {
  for (const auto& [yaml, count] : std::vector<std::pair<std::string, size_t>>{
           {"[{a: 'int(1, 4)', b: 'int(a, 4)'}]", 10},
           {"[{n: 'int(1, 4)'}, {p: 'shuffle(1..n)'}]", 1 + 2 + 6 + 24},
           {R"([{n: 'int(1, 3)'}, {d: 'shuffle(n * "W", n * "B")'}])", 2 + 6 + 20},
           {"[{g: 'grid(2, 2, int(0, 1))'}]", 16},
           {"[{a: 'int(1, 3)', b: 'int(1, 3)'}, {require: a != b}]", 6},
           {R"([{repeat: 2, each: [{one_of: [{op: 'const("a")', x: 'int(1, 2)'}, {op: 'const("b")'}]}]}])",
            9}}) {
    const input::Description description = description_of(yaml);
    const std::vector<std::string> all = enumerate(description, {}, 1000).value();
    const std::set<std::string> different(all.begin(), all.end());
    EXPECT_EQ(all.size(), count) << yaml;
    EXPECT_EQ(different.size(), count) << yaml;
    for (const std::string& text : all) EXPECT_EQ(validity(description, text), "valid") << yaml;
    for (uint64_t seed = 0; seed < 50; ++seed)
      EXPECT_TRUE(different.contains(generate(description, {}, {}, seed))) << yaml;
  }
}

TEST(Enumerate, KeepsToTheNarrowingAndGivesUpOnTooMany) {
  const input::Description description = description_of("[{n: 'int(1, 10^9)'}]");
  EXPECT_THAT(enumerate(description, narrowing_of(description, "{n: 8..10}"), 3).value(),
              ElementsAre("8\n", "9\n", "10\n"));
  EXPECT_EQ(enumerate(description, {}, 1000), std::nullopt);
}

TEST(Coverage, FollowsBoundsThatDependOnOtherValues) {
  const input::Description description = description_of("[{n: 'int(1, 9)', k: 'int(0, n)'}]");
  input::BoundsCoverage coverage(description);
  for (const char* text : {"1 0\n", "7 7\n"}) coverage.add(read(description, text));
  std::vector<std::string> missed;
  for (const input::DeclaredBound& bound : coverage.bounds()) {
    if (!bound.reached) missed.push_back(bound.goal + ", nearest " + bound.nearest);
  }
  EXPECT_THAT(missed, ElementsAre("n = 9, nearest 7"));
}

}  // namespace
}  // namespace judge::test
