#include "judge/render/html/scoring_rule.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge/core/support/text.h"
#include "judge/render/judgement_text.h"

namespace judge {
namespace {

const char* aggregate_name(GroupNesting::Rule rule) {
  switch (rule) {
    case GroupNesting::Rule::sum: return "sum";
    case GroupNesting::Rule::average: return "mean";
    case GroupNesting::Rule::min: return "lowest";
    default: return "highest";
  }
}

std::string points_text(double max_score) {
  if (std::isinf(max_score)) return "any number of points";
  return score_text(max_score) + (max_score == 1 ? " point" : " points");
}

std::string nested_rule(const GroupNesting& nesting, const std::string& points) {
  using Rule = GroupNesting::Rule;
  if (nesting.grader_flags) return fmt::format("Up to {}, by the problem's own rule.", points);
  if (nesting.rule == Rule::all_or_nothing) return points + " if all its tests pass, and otherwise none.";
  if (nesting.rule == Rule::share) return points + ", shared among its tests.";
  const bool requires_all = nesting.passes == GroupNesting::Passes::if_all && !nesting.keeps_score_on_failure;
  return fmt::format("Up to {}: the {} of the scores in it{}.", points, aggregate_name(nesting.rule),
                     requires_all ? ", if all its tests pass" : "");
}

std::string basic_rule(const Group& group, const std::string& points) {
  if (group.nesting) return nested_rule(*group.nesting, points);
  if (group.scores_each_test) return points + ", shared among its tests.";
  return points + " if all its tests pass, and none if any fails.";
}

}  // namespace

std::string scoring_rule(const Problem& problem, size_t group, double max_score) {
  if (max_score == 0) return "These tests carry no points.";
  std::string rule = basic_rule(problem.groups[group], points_text(max_score));
  std::set<std::string> included;
  for (const PlannedTest& test : problem.tests) {
    if (std::ranges::count(test.also_in, group) > 0) included.insert(problem.groups[test.group].name);
  }
  if (!included.empty())
    rule += fmt::format(" The tests of {} count here too.",
                        abbreviated_list({included.begin(), included.end()}, 10));
  Strings needed;
  for (const size_t other : problem.groups[group].needs) needed.push_back(problem.groups[other].name);
  return needed.empty() ? rule
                        : rule + fmt::format(" It scores only if every test of {} passes in full.",
                                             abbreviated_list(needed, 10));
}

}  // namespace judge
