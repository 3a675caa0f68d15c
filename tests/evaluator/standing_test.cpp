#include <gtest/gtest.h>

#include "judge/evaluator/standing.h"
#include "judge/input/random.h"

namespace judge {
namespace {

TEST(Standing, WithoutPointsAProblemIsAllOrNothing) {
  const std::vector<Group> groups{{"a"}, {"b"}};
  Standing standing(groups, {0, 1});
  standing.record(0, {1});
  Standing failing = standing;
  standing.record(1, {1});
  failing.record(1, {0});
  EXPECT_EQ(standing.score(), 100);
  EXPECT_EQ(failing.score(), 0);
  EXPECT_EQ(failing.max_score(), 100);
}

TEST(Standing, SkippingNeverChangesTheScore) {
  input::Random random(7);
  int skipped = 0;
  for (int round = 0; round < 3000; ++round) {
    std::vector<Group> groups(4);
    for (size_t index = 0; index < groups.size(); ++index) {
      groups[index].points = 10.0 * static_cast<double>(random.up_to(2));
      groups[index].each = random.one_in(3);
      const size_t needed = random.below(4);
      if (needed >= index) continue;
      groups[index].needs = groups[needed].needs;
      groups[index].needs.push_back(needed);
    }
    std::vector<size_t> group_of_test(10);
    for (size_t& group : group_of_test) group = random.below(4);
    Standing all(groups, group_of_test);
    Standing lazy(groups, group_of_test);
    for (size_t test = 0; test < group_of_test.size(); ++test) {
      const double credit = random.one_in(5) ? 0 : random.one_in(4) ? 0.5 : 1;
      all.record(test, {credit});
      ASSERT_EQ(all.matters(test), lazy.matters(test)) << "round " << round;
      lazy.matters(test) ? lazy.record(test, {credit}) : void(++skipped);
    }
    ASSERT_EQ(all.score(), lazy.score()) << "round " << round;
  }
  EXPECT_GT(skipped, 3000);
}

}  // namespace
}  // namespace judge
