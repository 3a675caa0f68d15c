#include "judge/evaluator/scorer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace judge {
namespace {

using Rule = Nesting::Rule;
using Passes = Nesting::Passes;

constexpr double kDefaultPoints = 100;

double rounded(double points) { return std::round(points * 1e6) / 1e6; }

double combined(Rule rule, double points, const std::vector<double>& parts) {
  if (parts.empty()) return rule == Rule::all_or_nothing ? points : 0;
  const double least = *std::ranges::min_element(parts);
  const double sum = std::accumulate(parts.begin(), parts.end(), 0.0);
  const double mean = sum / static_cast<double>(parts.size());
  if (rule == Rule::all_or_nothing || rule == Rule::share)
    return rounded(points * (rule == Rule::share ? mean : least));
  if (rule == Rule::most) return *std::ranges::max_element(parts);
  return rule == Rule::least ? least : rule == Rule::average ? mean : sum;
}

// A package can state a maximum that is less than its tests add up to.
std::optional<std::string> excess_of(const Judgement& judgement) {
  constexpr double kRounding = 1e-4;
  std::vector<GroupScore> scores = judgement.groups;
  scores.push_back(
      {.name = "the problem", .score = judgement.score.value(), .max_score = judgement.max_score});
  for (const GroupScore& each : scores) {
    if (each.max_score > 0 && each.score > each.max_score + kRounding)
      return fmt::format("the score {:g} is above the maximum of {:g} for {}", each.score, each.max_score,
                         each.name);
  }
  return std::nullopt;
}

bool calls_for_hints(const Judgement& judgement) {
  if (judgement.verdict != Verdict::wrong_answer) return false;
  const std::shared_ptr<const Evidence>& evidence = judgement.first_failure()->evidence;
  return judgement.looks_like_class || (evidence && evidence->output.total_lines == 0);
}

}  // namespace

Scorer::Scorer(const Problem& problem, const std::vector<TestCase>& tests)
    : problem_(problem),
      tests_(tests),
      root_(!problem.groups.empty() && problem.groups.front().nesting ? 0 : problem.groups.size()),
      results_(tests.size()) {
  const Nesting all_or_nothing{.parent = root_, .rule = Rule::all_or_nothing, .stops = true};
  const Nesting shares{.parent = root_, .rule = Rule::share, .scores_anyway = true};
  for (const Group& group : problem.groups)
    nodes_.push_back(
        {group.nesting.value_or(group.each ? shares : all_or_nothing), group.points, group.needs});
  if (root_ == nodes_.size())
    nodes_.push_back(
        {has_points(problem.groups) ? Nesting{.scores_anyway = true} : all_or_nothing, kDefaultPoints});
  for (size_t test = 0; test < tests.size(); ++test) {
    nodes_[tests[test].group].members.push_back({false, test});
    ++nodes_[root_].tests;
    for (size_t group = tests[test].group; group != root_; group = nodes_[group].rules.parent) {
      if (nodes_[group].tests++ == 0) nodes_[nodes_[group].rules.parent].members.push_back({true, group});
    }
  }
}

void Scorer::record(size_t test, const TestResult& result) {
  const bool passed = result.verdict == Verdict::accepted;
  results_[test] = {passed, result.credit, result.points};
  bool member_fails = !passed;
  for (size_t group = tests_[test].group;; group = nodes_[group].rules.parent) {
    Node& node = nodes_[group];
    passed ? ++node.passed : node.first_failure = std::min(node.first_failure, test);
    if (member_fails) node.first_rejection = std::min(node.first_rejection, test);
    member_fails &= node.rules.passes == Passes::if_all && !node.rules.scores_anyway;
    if (group == root_) return;
  }
}

bool Scorer::is_settled(size_t group, size_t before) const {
  const Node& node = nodes_[group];
  const auto failed = [&](size_t needed) { return nodes_[needed].first_failure < before; };
  return (node.rules.stops && node.first_rejection < before) || std::ranges::any_of(node.needs, failed) ||
         (group != root_ && is_settled(node.rules.parent, before));
}

bool Scorer::matters(size_t test) const {
  if (nodes_[root_].first_failure >= test) return true;
  const size_t own = tests_[test].group;
  if (problem_.groups[own].nesting || nodes_[own].points > 0) return !is_settled(own, test);
  // It earns nothing itself, but a group that does may need it.
  for (size_t group = 0; group < root_; ++group) {
    const Node& node = nodes_[group];
    if (node.points > 0 && node.tests > 0 && std::ranges::count(node.needs, own) > 0 &&
        !is_settled(group, test))
      return true;
  }
  return false;
}

Scorer::Result Scorer::of_test(size_t test, bool perfect) const {
  const TestSettings* settings = tests_[test].settings.get();
  const TestPoints points = settings != nullptr ? settings->points.value_or(TestPoints()) : TestPoints();
  Result result = perfect ? Result{true, 1} : results_[test];
  result.score = result.passed ? result.score.value_or(points.accepted) : points.rejected;
  return result;
}

Scorer::Result Scorer::of_group(size_t group, bool perfect, std::vector<double>& scores) const {
  const Node& node = nodes_[group];
  const Nesting& rules = node.rules;
  const auto complete = [&](size_t needed) {
    return perfect || nodes_[needed].passed == nodes_[needed].tests;
  };
  if (!std::ranges::all_of(node.needs, complete)) return {};
  const bool by_credit = rules.rule == Rule::all_or_nothing || rules.rule == Rule::share;
  std::vector<double> parts;
  size_t passed = 0;
  Result result{.credit = 1};
  for (const Member& member : node.members) {
    const Result part =
        member.is_group ? of_group(member.index, perfect, scores) : of_test(member.index, perfect);
    if (!member.is_group || nodes_[member.index].rules.counts) {
      parts.push_back(by_credit ? part.credit : part.score.value_or(0));
      passed += part.passed ? 1 : 0;
      result.credit = std::min(result.credit, part.credit);
    }
    if (!part.passed && rules.stops) break;
  }
  result.passed = rules.passes == Passes::always || passed == parts.size() ||
                  (rules.passes == Passes::if_any && passed > 0);
  if (result.passed || rules.scores_anyway) result.score = combined(rules.rule, node.points, parts);
  if (perfect && rules.best && (tests_.size() == problem_.tests.size() || std::isinf(*rules.best)))
    result.score = rules.best;
  scores[group] = rounded(result.score.value_or(0));
  return result;
}

std::vector<double> Scorer::scores(bool perfect) const {
  std::vector<double> all(nodes_.size());
  of_group(root_, perfect, all);
  return all;
}

std::vector<GroupScore> Scorer::group_scores() const {
  const std::vector<double> earned = scores(false);
  const std::vector<double> best = scores(true);
  std::vector<GroupScore> all;
  for (size_t group = 0; group < nodes_.size(); ++group) {
    const Node& node = nodes_[group];
    if (group != root_ && node.tests > 0)
      all.push_back({problem_.groups[group].name, node.tests, node.passed,
                     node.rules.counts ? earned[group] : 0, node.rules.counts ? best[group] : 0});
  }
  return all;
}

Judgement blank_judgement(const PreparedProblem& problem, std::string solution, std::string language) {
  Judgement judgement{std::move(solution), std::move(language)};
  for (const TestCase& test : problem.tests) judgement.tests.push_back({test.name});
  return judgement;
}

void summarize(const PreparedProblem& problem, Judgement& judgement) {
  Scorer scorer(problem);
  const TestResult* decisive = judgement.first_failure();
  for (size_t index = 0; index < judgement.tests.size(); ++index) {
    const TestResult& test = judgement.tests[index];
    if (test.verdict == Verdict::skipped) continue;
    // A score that hangs on a test the judge could not run is unknown.
    if (test.verdict == Verdict::judge_error && decisive->verdict != Verdict::judge_error &&
        scorer.matters(index))
      decisive = &test;
    scorer.record(index, test);
  }
  if (decisive != nullptr) {
    judgement.verdict = decisive->verdict;
    judgement.message = decisive->name + ": " + decisive->message;
  }
  judgement.max_score = scorer.max_score();
  judgement.groups = scorer.group_scores();
  judgement.score.reset();
  if (judgement.verdict != Verdict::judge_error && problem.source->has_scores)
    judgement.score = scorer.score();
  if (const std::optional<std::string> excess = judgement.score ? excess_of(judgement) : std::nullopt) {
    judgement.verdict = Verdict::judge_error;
    judgement.message = *excess;
    judgement.score.reset();
  }
  if (calls_for_hints(judgement)) judgement.notes = judgement.hints;
}

}  // namespace judge
