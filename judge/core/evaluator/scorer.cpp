#include "judge/core/evaluator/scorer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

using Rule = GroupNesting::Rule;
using Passes = GroupNesting::Passes;

constexpr double kDefaultPoints = 100;

// Rounds to six decimals, which hides floating-point error in a score.
double rounded(double points) { return std::round(points * 1e6) / 1e6; }

// Returns a group's score. `parts` holds the credits of its members for the rules `all_or_nothing` and
// `share`, and their scores for the other rules.
double apply_rule(Rule rule, double points, const std::vector<double>& parts) {
  if (parts.empty()) return rule == Rule::all_or_nothing ? points : 0;
  const double lowest = *std::ranges::min_element(parts);
  const double sum = std::accumulate(parts.begin(), parts.end(), 0.0);
  const double mean = sum / static_cast<double>(parts.size());
  switch (rule) {
    case Rule::all_or_nothing: return rounded(points * lowest);
    case Rule::share: return rounded(points * mean);
    case Rule::max: return *std::ranges::max_element(parts);
    case Rule::min: return lowest;
    case Rule::average: return mean;
    case Rule::sum: break;
  }
  return sum;
}

// Compares verdicts in the order of the ICPC package format, in which a run-time error is the worst.
bool is_worse(Verdict a, Verdict b) {
  using enum Verdict;
  constexpr std::array kOrder{runtime_error, memory_limit, time_limit, output_limit, wrong_answer};
  return std::ranges::find(kOrder, a) < std::ranges::find(kOrder, b);
}

// Returns the index of the root node. A stated tree starts with its root, and a flat list of groups gets a
// synthetic root after its last group.
size_t root_index(const Problem& problem) {
  const bool is_tree = !problem.groups.empty() && problem.groups.front().nesting;
  return is_tree ? 0 : problem.groups.size();
}

// Returns whether the hints from the solution's build could explain its first failure.
bool hints_may_apply(const Judgement& judgement) {
  if (judgement.first_failure() == nullptr) return false;
  const std::shared_ptr<const Evidence>& evidence = judgement.first_failure()->evidence;
  if (judgement.verdict != Verdict::wrong_answer)
    return evidence && contains(join(evidence->diagnostics.lines, "\n"), "ModuleNotFoundError");
  return judgement.looks_like_class || (evidence && evidence->output.total_lines == 0);
}

}  // namespace

Scorer::Scorer(const PreparedProblem& problem)
    : Scorer(*problem.source, problem.tests,
             problem.programs.group_grader ? &*problem.programs.group_grader : nullptr) {}

Scorer::Scorer(const Problem& problem, const std::vector<TestCase>& tests, const ProblemProgram* grader)
    : problem_(problem), tests_(tests), grader_(grader), root_(root_index(problem)), results_(tests.size()) {
  const GroupNesting all_or_nothing{.parent = root_, .rule = Rule::all_or_nothing, .stops_at_failure = true};
  const GroupNesting shares{.parent = root_, .rule = Rule::share, .keeps_score_on_failure = true};
  for (const Group& group : problem.groups)
    nodes_.push_back({group.nesting.value_or(group.scores_each_test ? shares : all_or_nothing), group.points,
                      group.needs, group.multiplies_credits, group.threshold});
  if (root_ == nodes_.size())
    nodes_.push_back(
        {has_points(problem.groups) ? GroupNesting{.keeps_score_on_failure = true} : all_or_nothing,
         kDefaultPoints});
  for (size_t test = 0; test < tests.size(); ++test) {
    nodes_[tests[test].group].members.push_back({.is_group = false, .index = test});
    ++nodes_[root_].tests;
    const auto count = [&](size_t group) {
      nodes_[group].last_test = test;
      // A group joins its parent at its first test, which keeps the parent's members in test order.
      if (nodes_[group].tests == 0)
        nodes_[nodes_[group].rules.parent].members.push_back({.is_group = true, .index = group});
      ++nodes_[group].tests;
    };
    for (size_t group = tests[test].group; group != root_; group = nodes_[group].rules.parent) count(group);
    for (const size_t group : tests_[test].also_in) {
      nodes_[group].members.push_back({.is_group = false, .index = test});
      count(group);
    }
  }
}

Scorer::Result Scorer::result_for_group(const Node& node, const Result& result) {
  const double score = result.score.value_or(0);
  const bool is_within_threshold =
      result.verdict == Verdict::wrong_answer && score > 0 && score <= node.threshold.value_or(0);
  return is_within_threshold ? Result{Verdict::accepted, 1} : result;
}

void Scorer::record(size_t test, const TestResult& result) {
  results_[test] = {result.verdict, result.credit, result.points};
  // As the loop below climbs the tree, `rejection` is the test index from which this failure counts against
  // the current node. SIZE_MAX means that it never does.
  size_t rejection = results_[test].passed() ? SIZE_MAX : test;
  const auto count = [&](Node& node) {
    const Result seen = result_for_group(node, results_[test]);
    if (seen.passed()) {
      ++node.passed;
      if (seen.credit >= 1) ++node.passed_in_full;
    } else {
      node.first_failure = std::min(node.first_failure, test);
      node.first_rejection = std::min(node.first_rejection, rejection);
    }
  };
  for (const size_t group : tests_[test].also_in) count(nodes_[group]);
  for (size_t group = tests_[test].group;; group = nodes_[group].rules.parent) {
    Node& node = nodes_[group];
    count(node);
    // A group that keeps scoring after a failure cannot settle its parent before the group's last test.
    if (node.rules.keeps_score_on_failure && !node.rules.stops_at_failure)
      rejection = std::max(rejection, node.last_test);
    // A group that may pass in spite of a failed member does not settle its parent at all.
    if (node.rules.passes != Passes::if_all || node.rules.grader_flags) rejection = SIZE_MAX;
    if (group == root_) return;
  }
}

bool Scorer::is_settled(size_t group, size_t before) const {
  const Node& node = nodes_[group];
  const auto failed = [&](size_t needed) { return nodes_[needed].first_failure < before; };
  return (node.rules.stops_at_failure && node.first_rejection < before) ||
         std::ranges::any_of(node.needs, failed) || (group != root_ && is_settled(node.rules.parent, before));
}

bool Scorer::matters(size_t test) const {
  const auto is_open_for = [&](size_t group) { return needs_results(group, test); };
  return nodes_[root_].first_failure >= test || is_open_for(tests_[test].group) ||
         std::ranges::any_of(tests_[test].also_in, is_open_for);
}

bool Scorer::needs_results(size_t group, size_t before) const {
  if (problem_.groups[group].nesting || nodes_[group].points > 0) return !is_settled(group, before);
  // This group has no points, but a group that has points may need it to pass.
  for (size_t dependent = 0; dependent < root_; ++dependent) {
    const Node& node = nodes_[dependent];
    if (node.points > 0 && node.tests > 0 && std::ranges::count(node.needs, group) > 0 &&
        !is_settled(dependent, before))
      return true;
  }
  return false;
}

Scorer::Result Scorer::score_test(size_t test, const Node& node, Results results) const {
  const TestSettings* settings = tests_[test].settings.get();
  const TestPoints points = settings != nullptr ? settings->points.value_or(TestPoints()) : TestPoints();
  Result result =
      results == Results::perfect ? Result{Verdict::accepted, 1} : result_for_group(node, results_[test]);
  result.score = result.passed() ? result.score.value_or(points.accepted) : points.rejected;
  return result;
}

Scorer::Result Scorer::combine(const Node& node, const std::vector<Result>& parts) {
  const GroupNesting& rules = node.rules;
  const bool by_credit = rules.rule == Rule::all_or_nothing || rules.rule == Rule::share;
  Result result{Verdict::accepted, 1};
  std::vector<double> values;
  for (const Result& part : parts) {
    values.push_back(by_credit ? part.credit : part.score.value_or(0));
    result.credit = std::min(result.credit, part.credit);
    if (result.passed() || (!rules.reports_first_error && is_worse(part.verdict, result.verdict)))
      result.verdict = part.verdict;
  }
  if (rules.passes == Passes::always ||
      (rules.passes == Passes::if_any && std::ranges::any_of(parts, &Result::passed)))
    result.verdict = Verdict::accepted;
  if (node.multiplies) values = {std::accumulate(values.begin(), values.end(), 1.0, std::multiplies())};
  result.score = apply_rule(rules.rule, node.points, values);
  return result;
}

Scorer::Result Scorer::ask_grader(size_t group, const std::vector<Result>& parts) const {
  std::string lines;
  for (const Result& part : parts) {
    if (part.verdict == Verdict::skipped) return {};
    // The grader protocol has no verdicts for the memory and output limits, so both are sent as run-time
    // errors.
    const bool crashed = part.verdict == Verdict::memory_limit || part.verdict == Verdict::output_limit;
    lines += fmt::format("{} {}\n", code_of(crashed ? Verdict::runtime_error : part.verdict),
                         part.score.value_or(0));
  }
  const std::string group_path = "data/" + problem_.groups[group].name;
  const Blob output = grader_->output({lines}, group_path, nodes_[group].rules.grader_flags.value());
  const std::string_view reply = trim(output);
  const size_t gap = std::min(reply.find_first_of(" \t\n"), reply.size());
  const std::optional<double> score = parse_decimal(trim(reply.substr(gap)));
  for (const Verdict verdict : {Verdict::accepted, Verdict::wrong_answer, Verdict::time_limit,
                                Verdict::memory_limit, Verdict::output_limit, Verdict::runtime_error}) {
    if (score && reply.substr(0, gap) == code_of(verdict)) return {verdict, 1, score};
  }
  throw JudgeError(fmt::format("{} printed {} for {}, and not a verdict and a score", grader_->title(),
                               quote(reply), group_path));
}

Scorer::Result Scorer::score_group(size_t group, Results results, std::vector<double>& scores) const {
  const bool perfect = results == Results::perfect;
  const Node& node = nodes_[group];
  const GroupNesting& rules = node.rules;
  const auto passed_fully = [&](size_t needed) {
    return perfect || nodes_[needed].passed_in_full == nodes_[needed].tests;
  };
  if (!std::ranges::all_of(node.needs, passed_fully)) return {};

  std::vector<Result> parts;
  for (const Member& member : node.members) {
    const Result part = member.is_group ? score_group(member.index, results, scores)
                                        : score_test(member.index, node, results);
    const bool stops_here = !part.passed() && rules.stops_at_failure;
    if (!member.is_group || nodes_[member.index].rules.counts_for_parent || stops_here) parts.push_back(part);
    if (stops_here) break;
  }
  // A stated maximum assumes that all tests are run, unless the maximum is infinite.
  const bool uses_stated_max =
      perfect && rules.max_score && (tests_.size() == problem_.tests.size() || std::isinf(*rules.max_score));
  const auto is_unbounded = [](const Result& part) { return std::isinf(part.score.value_or(0)); };
  const bool uses_grader = rules.grader_flags && grader_ != nullptr && !uses_stated_max &&
                           std::ranges::none_of(parts, is_unbounded);
  Result result = uses_grader ? ask_grader(group, parts) : combine(node, parts);
  if (!result.passed() && !rules.keeps_score_on_failure) result.score.reset();
  if (uses_stated_max) result.score = rules.max_score;
  scores[group] = rounded(result.score.value_or(0));
  return result;
}

std::vector<double> Scorer::best_scores() const {
  std::vector<double> best(nodes_.size());
  try {
    score_group(root_, Results::perfect, best);
  } catch (const JudgeError&) {
    // The maximum is unknown. The grader's failure is reported with each solution that it fails on.
    std::ranges::fill(best, std::numeric_limits<double>::infinity());
  }
  return best;
}

void Scorer::score(Judgement& judgement) const {
  constexpr double kRounding = 1e-4;
  const std::vector<double> best = best_scores();
  judgement.max_score = best[root_];
  std::vector<double> earned(nodes_.size());
  const bool ran = judgement.verdict != Verdict::compile_error && judgement.verdict != Verdict::judge_error;
  const Verdict root_verdict =
      ran ? score_group(root_, Results::recorded, earned).verdict : judgement.verdict;
  if (grader_ != nullptr && judgement.verdict == Verdict::accepted && is_failure(root_verdict)) {
    judgement.verdict = root_verdict;
    judgement.message = "it passes every test, but " + grader_->title() + " rejects it";
  }
  for (size_t group = 0; group < nodes_.size(); ++group) {
    const Node& node = nodes_[group];
    if (group == root_ || node.tests == 0) continue;
    GroupScore scored{problem_.groups[group].name, node.tests, node.passed};
    if (node.rules.counts_for_parent) {
      scored.score = earned[group];
      scored.max_score = best[group];
    }
    judgement.groups.push_back(std::move(scored));
  }
  if (judgement.verdict == Verdict::judge_error) return;
  // A package can state a maximum that is less than its tests add up to.
  for (size_t group = 0; group < nodes_.size(); ++group) {
    const std::optional<double> stated_max = nodes_[group].rules.max_score;
    if (stated_max && earned[group] > *stated_max + kRounding)
      throw JudgeError(fmt::format("the score {:g} is above the maximum of {:g} for {}", earned[group],
                                   *stated_max,
                                   group == root_ ? "the problem" : problem_.groups[group].name));
  }
  judgement.score = earned[root_];
  // Rounding by way of decimal text breaks ties in the same way as CMS.
  if (problem_.score_decimals)
    judgement.score = parse_decimal(fmt::format("{:.{}f}", earned[root_], *problem_.score_decimals));
  judgement.subtasks = subtasks_of(judgement);
}

// Returns the groups whose scores add up to the total score, or an empty list if there are none. In a tree,
// they are the children of the topmost group that has several children worth points.
std::vector<GroupScore> Scorer::subtasks_of(const Judgement& judgement) const {
  constexpr double kRounding = 1e-6;
  std::map<std::string_view, const GroupScore*> scores;
  for (const GroupScore& group : judgement.groups) {
    if (group.max_score > 0) scores[group.name] = &group;
  }
  for (size_t parent = root_;;) {
    std::vector<GroupScore> subtasks;
    double sum = 0;
    size_t last = 0;
    for (const Member& member : nodes_[parent].members) {
      if (!member.is_group || !scores.contains(problem_.groups[member.index].name)) continue;
      last = member.index;
      subtasks.push_back(*scores.at(problem_.groups[last].name));
      sum += subtasks.back().score;
    }
    if (nodes_[parent].rules.rule != Rule::sum || std::abs(sum - judgement.score.value_or(0)) > kRounding)
      return {};
    if (subtasks.size() != 1 || !problem_.groups[last].nesting) return subtasks;
    parent = last;
  }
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
    // If the score depends on a test that the judge could not run, the score is unknown and the verdict is
    // JE.
    if (test.verdict == Verdict::judge_error && decisive->verdict != Verdict::judge_error &&
        scorer.matters(index))
      decisive = &test;
    scorer.record(index, test);
  }
  if (decisive != nullptr) {
    judgement.verdict = decisive->verdict;
    judgement.message = decisive->name + ": " + decisive->message;
  }
  judgement.groups.clear();
  judgement.subtasks.clear();
  judgement.score.reset();
  try {
    scorer.score(judgement);
  } catch (const JudgeError& error) {
    judgement.verdict = Verdict::judge_error;
    judgement.message = error.what();
  }
  judgement.notes = hints_may_apply(judgement) ? judgement.hints : Strings();
  if (!judgement.too_deep_on.empty()) {
    judgement.notes.push_back(
        fmt::format("it passes {} only because Python's recursion limit is lifted here; on most judges it "
                    "would have to call sys.setrecursionlimit",
                    judgement.too_deep_on));
  }
}

}  // namespace judge
