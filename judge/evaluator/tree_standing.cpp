#include "judge/evaluator/tree_standing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace judge {
namespace {

using Rule = Nesting::Rule;
using Passes = Nesting::Passes;

double combined(Rule rule, const std::vector<double>& scores) {
  if (scores.empty()) return 0;
  if (rule == Rule::least) return *std::min_element(scores.begin(), scores.end());
  if (rule == Rule::most) return *std::max_element(scores.begin(), scores.end());
  const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
  return rule == Rule::average ? sum / static_cast<double>(scores.size()) : sum;
}

}  // namespace

TreeStanding::TreeStanding(const Problem& problem, std::vector<const PlannedTest*> tests)
    : groups_(problem.groups),
      tests_(std::move(tests)),
      all_tests_(tests_.size() == problem.tests.size()),
      nodes_(groups_.size()),
      marks_(tests_.size()) {
  for (size_t test = 0; test < tests_.size(); ++test) {
    nodes_[tests_[test]->group].members.push_back({false, test});
    for (const size_t group : line_of(test)) {
      if (nodes_[group].tests++ == 0 && group != 0)
        nodes_[nesting(group).parent].members.push_back({true, group});
    }
  }
}

// From the test's own group up to the root.
std::vector<size_t> TreeStanding::line_of(size_t test) const {
  std::vector<size_t> line{tests_[test]->group};
  while (line.back() != 0) line.push_back(nesting(line.back()).parent);
  return line;
}

void TreeStanding::record(size_t test, const Mark& mark) {
  marks_[test] = mark;
  bool member_fails = !mark.passed;
  for (const size_t group : line_of(test)) {
    Node& node = nodes_[group];
    mark.passed ? ++node.passed : node.first_failure = std::min(node.first_failure, test);
    if (member_fails) node.first_rejection = std::min(node.first_rejection, test);
    member_fails &= nesting(group).passes == Passes::if_all && !nesting(group).scores_anyway;
  }
}

bool TreeStanding::matters(size_t test) const {
  if (nodes_[0].first_failure >= test) return true;
  const auto failed = [&](size_t group) { return nodes_[group].first_failure < test; };
  const auto is_settled = [&](size_t group) {
    const std::vector<size_t>& needs = groups_[group].needs;
    return (nesting(group).stops && nodes_[group].first_rejection < test) ||
           std::any_of(needs.begin(), needs.end(), failed);
  };
  const std::vector<size_t> line = line_of(test);
  return std::none_of(line.begin(), line.end(), is_settled);
}

TreeStanding::Result TreeStanding::of_test(size_t test, bool perfect) const {
  const Worth worth = tests_[test]->settings->worth.value_or(Worth());
  const Mark mark = perfect ? Mark{1} : marks_[test];
  return {mark.passed, mark.passed ? mark.points.value_or(worth.accepted) : worth.rejected, mark.credit};
}

TreeStanding::Result TreeStanding::of_group(size_t group, bool perfect, std::vector<double>& scores) const {
  const Nesting& rules = nesting(group);
  const auto complete = [&](size_t needed) {
    return perfect || nodes_[needed].passed == nodes_[needed].tests;
  };
  if (!std::all_of(groups_[group].needs.begin(), groups_[group].needs.end(), complete)) return {};
  std::vector<double> parts;
  size_t passed = 0;
  Result result{.credit = 1};
  for (const Member& member : nodes_[group].members) {
    const Result part =
        member.is_group ? of_group(member.index, perfect, scores) : of_test(member.index, perfect);
    if (!member.is_group || nesting(member.index).counts) {
      parts.push_back(part.score);
      passed += part.passed ? 1 : 0;
      result.credit = std::min(result.credit, part.credit);
    }
    if (!part.passed && rules.stops) break;
  }
  result.passed = rules.passes == Passes::always || passed == parts.size() ||
                  (rules.passes == Passes::if_any && passed > 0);
  if (result.passed || rules.scores_anyway)
    result.score = rules.rule == Rule::all_or_nothing ? groups_[group].points * result.credit
                                                      : combined(rules.rule, parts);
  const std::optional<double>& best = rules.best;
  if (perfect && best && (all_tests_ || std::isinf(*best))) result.score = *best;
  scores[group] = rounded(result.score);
  return result;
}

std::vector<double> TreeStanding::scores(bool perfect) const {
  std::vector<double> all(groups_.size());
  of_group(0, perfect, all);
  return all;
}

std::vector<GroupScore> TreeStanding::group_scores() const {
  const std::vector<double> earned = scores(false);
  const std::vector<double> best = scores(true);
  std::vector<GroupScore> all;
  for (size_t group = 1; group < groups_.size(); ++group) {
    const Node& node = nodes_[group];
    const bool counts = nesting(group).counts;
    if (node.tests > 0)
      all.push_back({groups_[group].name, node.tests, node.passed, counts ? earned[group] : 0,
                     counts ? best[group] : 0});
  }
  return all;
}

double TreeStanding::score() const { return scores(false).front(); }

double TreeStanding::max_score() const { return scores(true).front(); }

}  // namespace judge
