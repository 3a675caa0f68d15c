#pragma once

// The scorer turns the results of tests into a score, and says which tests can be skipped.
//
// The groups of a problem form a tree. A package may state the tree, in each group's GroupNesting. A flat
// list of groups gets a synthetic root, which adds up their points, or is all-or-nothing if no group has
// points. The members of a node are its tests and subgroups, in test order. score_group() scores the tree
// bottom-up: a node combines the results of its members by its GroupNesting::Rule, or passes them to the
// problem's grader. A group scores nothing unless every group that it needs has passed in full. The maximum
// score is the same computation with every test passed.
//
// A test is skipped only if an earlier test has failed, which fixes the verdict, and no group can use its
// result. A group has no use for more results once it is settled: it stops at its first failure and that
// failure has happened, or a group that it needs has failed, or an ancestor is settled. score_group() never
// reads the remaining members of a settled group, so skipping them cannot change the score. In a flat list, a
// group without points has a use for results only while an unsettled group with points needs it. matters()
// looks only at tests with a lower index, so its answer does not depend on the order in which parallel runs
// finish.
//
// To add a scoring rule, add a value to GroupNesting::Rule and compute it in apply_rule() in scorer.cpp. If
// the rule works on credits and not on scores, list it in Scorer::combine() too. Set `stops_at_failure` on
// such a group only if results after a failure are to be ignored. If the rule lets a group pass or score in
// spite of a failed member, check that Scorer::record() does not report that failure to the group's ancestors
// too early.

#include <span>
#include "judge/core/evaluator/prepared_problem.h"
#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// Computes one solution's score from its test results, which may be recorded in any order.
class Scorer {
 public:
  // `tests` are the tests being run, in order. A group that has none of them does not count. The arguments
  // must outlive the scorer.
  Scorer(const Problem& problem, const std::vector<TestCase>& tests, const ProblemProgram* grader = nullptr);
  explicit Scorer(const PreparedProblem& problem);

  void record(size_t test, const TestResult& result);
  // Returns whether the test can still change the verdict or the score, judging only by the tests before it.
  [[nodiscard]] bool matters(size_t test) const;

  // Fills in the judgement's scores, and rejects an accepted solution if the grader does. Throws JudgeError
  // if the grader fails, or if a score is above its stated maximum.
  void score(Judgement& judgement) const;
  [[nodiscard]] double max_score() const { return best_scores()[root_]; }
  // Returns the score of a perfect solution for each group, by group index.
  [[nodiscard]] std::vector<double> best_scores() const;

 private:
  // Which results to score: those that were recorded, or those of a solution that passes every test.
  enum class Results { recorded, perfect };
  // A child of a group in the tree. `index` is a test's index, or a subgroup's if `is_group` is set.
  struct Member {
    bool is_group;
    size_t index;
  };
  // A group in the tree, with its progress so far. The counts and test indices cover all tests below the
  // group, including those of its subgroups.
  struct Node {
    GroupNesting rules;
    double points = 0;
    std::vector<size_t> needs;
    bool multiplies = false;
    std::optional<double> threshold;
    std::vector<Member> members;
    size_t tests = 0;
    size_t passed = 0;
    size_t passed_in_full = 0;
    size_t last_test = 0;
    // The lowest index of a test that failed, or SIZE_MAX if none has.
    size_t first_failure = SIZE_MAX;
    // The lowest test index after which some member of the group is certain not to pass, and that member's
    // score is final.
    size_t first_rejection = SIZE_MAX;
  };
  // The result of a test or of a whole group.
  struct Result {
    Verdict verdict = Verdict::skipped;
    double credit = 0;
    // A recorded test has a score only if the checker gave one.
    std::optional<double> score;

    [[nodiscard]] bool passed() const { return verdict == Verdict::accepted; }
  };

  // Returns a test's result as it counts for one group. A test whose measured score is over the threshold of
  // one group can still pass for a group with a higher threshold.
  [[nodiscard]] static Result result_for_group(const Node& node, const Result& result);
  // Returns whether more results in the group can change the score, given the tests with an index below
  // `before`.
  [[nodiscard]] bool needs_results(size_t group, size_t before) const;
  // Returns whether the tests with an index below `before` already fix all that the group contributes to the
  // score.
  [[nodiscard]] bool is_settled(size_t group, size_t before) const;
  [[nodiscard]] Result score_test(size_t test, const Node& node, Results results) const;
  // Returns the result of a group, and writes the scores of the group and its subgroups into `scores`.
  Result score_group(size_t group, Results results, std::vector<double>& scores) const;

  // Combines the results of a group's members by the group's rules.
  [[nodiscard]] static Result combine(const Node& node, const std::vector<Result>& parts);
  [[nodiscard]] std::vector<GroupScore> subtasks_of(const Judgement& judgement) const;
  // Has the problem's grader combine the results of a group's members.
  [[nodiscard]] Result ask_grader(size_t group, const std::vector<Result>& parts) const;

  const Problem& problem_;
  const std::vector<TestCase>& tests_;
  const ProblemProgram* grader_;
  size_t root_;
  std::vector<Node> nodes_;
  std::vector<Result> results_;
};

// Returns a judgement in which no test has been run yet.
Judgement blank_judgement(const PreparedProblem& problem, std::string solution, std::string language);

// Fills in the judgement's verdict, message, scores and notes from the results of its tests.
void summarize(const PreparedProblem& problem, Judgement& judgement);

}  // namespace judge
