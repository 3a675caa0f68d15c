#include "judge/render/html/scoring_rule.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge/core/support/text.h"
#include "judge/render/judgement_text.h"

namespace judge {
namespace {

std::string nested_rule(const GroupNesting& nesting, const std::string& points) {
  using Rule = GroupNesting::Rule;
  if (nesting.grader_flags) return fmt::format("Up to {}, by the problem's own rule.", points);
  if (nesting.rule == Rule::all_or_nothing) return points + " if all its tests pass, and otherwise none.";
  if (nesting.rule == Rule::share) return points + ", shared among its tests.";
  return fmt::format("Up to {}: the {} of the scores in it{}.", points,
                     nesting.rule == Rule::sum       ? "sum"
                     : nesting.rule == Rule::average ? "mean"
                     : nesting.rule == Rule::min     ? "lowest"
                                                     : "highest",
                     nesting.passes == GroupNesting::Passes::if_all && !nesting.scores_anyway
                         ? ", if all its tests pass"
                         : "");
}

}  // namespace

std::string scoring_rule(const Problem& problem, size_t group, double max_score) {
  const Group& own = problem.groups[group];
  if (max_score == 0) return "These tests carry no points.";
  const std::string points = std::isinf(max_score)
                                 ? "any number of points"
                                 : score_text(max_score) + (max_score == 1 ? " point" : " points");
  std::string rule = own.nesting            ? nested_rule(*own.nesting, points)
                     : own.scores_each_test ? points + ", shared among its tests."
                                            : points + " if all its tests pass, and none if any fails.";
  std::set<std::string> included;
  for (const PlannedTest& test : problem.tests) {
    if (std::ranges::count(test.also_in, group) > 0) included.insert(problem.groups[test.group].name);
  }
  if (!included.empty())
    rule += fmt::format(" The tests of {} count here too.",
                        abbreviated_list({included.begin(), included.end()}, 10));
  Strings needed;
  for (const size_t other : own.needs) needed.push_back(problem.groups[other].name);
  return needed.empty() ? rule
                        : rule + fmt::format(" It scores only if every test of {} passes in full.",
                                             abbreviated_list(needed, 10));
}

}  // namespace judge
