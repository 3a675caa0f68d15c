#include "judge/core/evaluator/scorer.h"

#include <gtest/gtest.h>

#include "judge/core/input/random.h"

namespace judge {
namespace {

using Rule = GroupNesting::Rule;

TestResult earning(double credit) {
  return {.verdict = credit > 0 ? Verdict::accepted : Verdict::wrong_answer, .credit = credit};
}

double score_of(const Scorer& scorer) {
  Judgement judgement{.verdict = Verdict::accepted};
  scorer.score(judgement);
  return judgement.score.value();
}

// Each test is worth 10, where tests have their own points.
struct Scoring {
  Scoring(std::vector<Group> groups, const std::vector<size_t>& group_of_test) {
    problem.groups = std::move(groups);
    problem.tests.resize(group_of_test.size());
    const auto settings = std::make_shared<const TestSettings>(TestSettings{.points = TestPoints{10}});
    for (const size_t group : group_of_test) tests.push_back({.group = group, .settings = settings});
  }

  [[nodiscard]] Scorer after(const std::vector<double>& credits) const {
    Scorer scorer(problem, tests);
    for (size_t test = 0; test < credits.size(); ++test) scorer.record(test, earning(credits[test]));
    return scorer;
  }

  Problem problem;
  std::vector<TestCase> tests;
};

TEST(Scorer, WithoutPointsAProblemIsAllOrNothing) {
  const Scoring scoring({{"a"}, {"b"}}, {0, 1});
  EXPECT_EQ(score_of(scoring.after({1, 1})), 100);
  EXPECT_EQ(score_of(scoring.after({1, 0.25})), 25);
  EXPECT_EQ(score_of(scoring.after({1, 0})), 0);
  EXPECT_EQ(scoring.after({1, 0}).max_score(), 100);
}

TEST(Scorer, GroupsSideBySideAddUpAndMayNeedEachOther) {
  const Scoring scoring({{"free"}, {"whole", 40}, {"shares", 60, true, {0}}}, {0, 0, 1, 1, 2, 2, 2});
  EXPECT_EQ(score_of(scoring.after({1, 1, 1, 0.5, 1, 0, 0.5})), 20 + 30);
  EXPECT_EQ(score_of(scoring.after({1, 0, 1, 1, 1, 1, 1})), 40);
  EXPECT_EQ(score_of(scoring.after({1, 0.5, 1, 1, 1, 1, 1})), 40);
  EXPECT_TRUE(scoring.after({1, 1, 0}).matters(4));
  EXPECT_FALSE(scoring.after({1, 1, 0}).matters(3));
  EXPECT_FALSE(scoring.after({0}).matters(1));
  EXPECT_FALSE(scoring.after({0}).matters(4));
}

TEST(Scorer, ATreeIsScoredByEachGroupsOwnRule) {
  const auto score = [](GroupNesting inner, const std::vector<double>& credits) {
    const GroupNesting root{.passes = GroupNesting::Passes::always};
    const Scoring scoring(
        {{.nesting = root}, {"inner", 7, false, {}, inner}, {.name = "last", .nesting = GroupNesting()}},
        {1, 1, 1, 2});
    return score_of(scoring.after(credits));
  };
  EXPECT_EQ(score({}, {1, 1, 1, 1}), 40);
  EXPECT_EQ(score({}, {1, 0, 1, 1}), 10);
  EXPECT_EQ(score({.keeps_score_on_failure = true}, {1, 0, 1, 1}), 30);
  EXPECT_EQ(score({.stops_at_failure = true, .keeps_score_on_failure = true}, {1, 0, 1, 1}), 20);
  EXPECT_EQ(score({.rule = Rule::min}, {1, 1, 1, 0}), 10);
  EXPECT_EQ(score({.rule = Rule::max, .passes = GroupNesting::Passes::if_any}, {0, 1, 0, 0}), 10);
  EXPECT_EQ(score({.rule = Rule::average, .keeps_score_on_failure = true}, {1, 0, 0, 0}), 3.333333);
  EXPECT_EQ(score({.rule = Rule::all_or_nothing}, {1, 0.5, 1, 0}), 3.5);
  EXPECT_EQ(score({.counts_for_parent = false}, {1, 1, 1, 1}), 10);
}

std::vector<Group> random_groups(bool nested, input::Random& random) {
  std::vector<Group> groups(4);
  for (size_t index = 0; index < groups.size(); ++index) {
    Group& group = groups[index];
    group.points = 10.0 * static_cast<double>(random.up_to(2));
    group.scores_each_test = random.one_in(3);
    if (nested) {
      group.nesting = {index == 0 ? 0 : random.below(index), static_cast<Rule>(random.below(5)),
                       static_cast<GroupNesting::Passes>(random.below(3)), random.one_in(2),
                       random.one_in(3)};
    } else if (const size_t needed = random.below(4); needed < index) {
      group.needs = groups[needed].needs;
      group.needs.push_back(needed);
    }
  }
  return groups;
}

// In a tree, the tests of a group and its subgroups follow each other.
void add_tests_below(size_t group, const std::vector<Group>& groups, std::vector<size_t>& tests) {
  tests.insert(tests.end(), 2, group);
  for (size_t other = group + 1; other < groups.size(); ++other) {
    if (groups[other].nesting.value().parent == group) add_tests_below(other, groups, tests);
  }
}

TEST(Scorer, SkippingNeverChangesTheScore) {
  input::Random random(7);
  int skipped = 0;
  for (int round = 0; round < 6000; ++round) {
    const bool nested = round % 2 == 1;
    const std::vector<Group> groups = random_groups(nested, random);
    std::vector<size_t> group_of_test(nested ? 0 : 10);
    for (size_t& group : group_of_test) group = random.below(4);
    if (nested) add_tests_below(0, groups, group_of_test);
    const Scoring scoring(groups, group_of_test);
    Scorer all = scoring.after({});
    Scorer lazy = scoring.after({});
    for (size_t test = 0; test < group_of_test.size(); ++test) {
      const TestResult result = earning(random.one_in(5) ? 0 : random.one_in(4) ? 0.5 : 1);
      all.record(test, result);
      ASSERT_EQ(all.matters(test), lazy.matters(test)) << "round " << round;
      lazy.matters(test) ? lazy.record(test, result) : void(++skipped);
    }
    ASSERT_EQ(score_of(all), score_of(lazy)) << "round " << round;
  }
  EXPECT_GT(skipped, 6000);
}

}  // namespace
}  // namespace judge
