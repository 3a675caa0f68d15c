// Reads the scoring rules of an ICPC package. Each folder in data/ may be a group, and the groups form a tree
// whose root is group 0. Published packages use three schemes:
//
// - In the legacy format, each test scores `accept_score` or `reject_score`. A grader, which is steered by
//   `grader_flags`, combines the results in each group.
// - In the early drafts of version 2023-07 (until August 2024), `scoring.score` is what each test is worth.
// - In the later drafts and in 2025-09, each group has a maximum score, which its members share by a rule.
//
// The stated version does not settle which scheme a package uses, so add_scoring() goes by the keys that are
// present.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "judge/core/formats/icpc.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::icpc {
namespace {

using Rule = GroupNesting::Rule;
using Passes = GroupNesting::Passes;
using Scores = TestPoints::Scores;

constexpr double kUnbounded = std::numeric_limits<double>::infinity();
constexpr double kMaxPoints = 1e15;
// In 2025-09, data/secret is worth this many points unless it states a maximum.
constexpr double kDefaultTotal = 100;

double read_points_or(const Yaml* value, double default_value) {
  return value != nullptr ? read_number(*value, -kMaxPoints, kMaxPoints) : default_value;
}

// Sets a legacy group's rules from the flags of the format's default grader. `flags` may be null.
void read_grader_flags(const Yaml* flags, Problem& problem, size_t group) {
  const std::map<std::string, Rule> rules{
      {"sum", Rule::sum}, {"avg", Rule::average}, {"min", Rule::min}, {"max", Rule::max}};
  GroupNesting& nesting = *problem.groups[group].nesting;
  bool always_accepts = false;
  const Strings known = words_of(
      "sum avg min max worst_error no_errors first_error always_accept ignore_sample accept_if_any_accepted");
  for (const std::string& flag : read_words(flags)) {
    if (!has_item(known, flag)) {
      const std::string notice = fmt::format("{}: the unknown grader flag {} is ignored; {}",
                                             flags->where.text(), quote(flag), suggestion(flag, known));
      if (!has_item(problem.notices, notice) && problem.notices.size() < kMaxNotices)
        problem.notices.push_back(notice);
    }
    if (rules.contains(flag)) nesting.rule = rules.at(flag);
    if (has_item({"always_accept", "worst_error", "no_errors", "first_error"}, flag)) {
      always_accepts = flag == "always_accept";
      nesting.reports_first_error = flag == "first_error";
    }
    if (flag == "accept_if_any_accepted") nesting.passes = Passes::if_any;
    // This flag has an effect only on the root. The samples, if there are any, are group 1.
    if (flag == "ignore_sample" && group == 0 && problem.groups.size() > 2 &&
        problem.groups[1].name == "sample")
      problem.groups[1].nesting->counts_for_parent = false;
  }
  if (always_accepts) nesting.passes = Passes::always;
}

// Sets a group's rules by the legacy scheme, and returns what each of its tests is worth.
TestPoints read_legacy_group(const IcpcContext& context, const InheritedSettings& keys, size_t group) {
  Problem& problem = context.problem;
  GroupNesting& nesting = *problem.groups[group].nesting;
  const Yaml* on_reject = keys.find("on_reject");
  nesting.stops_at_failure =
      on_reject == nullptr || on_reject->one_of("value", {"break", "continue"}) == "break";
  const Yaml* grading = keys.find("grading");
  if (grading == nullptr || grading->one_of("value", {"default", "custom"}) == "default") {
    read_grader_flags(keys.find("grader_flags"), problem, group);
  } else if (problem.group_grader) {
    nesting.grader_flags = read_words(keys.find("grader_flags"));
  } else {
    problem.unsupported_reason =
        grading->where.text() +
        ": a custom grader is required, but graders/ does not hold exactly one program";
  }
  // In the legacy format, only the root loses its score when it is rejected.
  nesting.keeps_score_on_failure = group != 0;
  const Strings range = read_words(keys.find_local("range"));
  if (range.size() == 2) nesting.declared_max = parse_decimal(range[1]);
  if (context.validator_scores || context.minimizes) {
    nesting.max_score = context.minimizes ? kUnbounded : nesting.declared_max.value_or(kUnbounded);
    // A group that has only subgroups and no `range` may still be bounded, by the ranges of its subgroups.
    const auto is_in_group = [&](const PlannedTest& test) { return test.group == group; };
    if (range.empty() && !context.minimizes && std::ranges::none_of(problem.tests, is_in_group))
      nesting.max_score.reset();
  }
  return {read_points_or(keys.find("accept_score"), 1), read_points_or(keys.find("reject_score"), 0),
          Scores::free};
}

// Returns the group's value for a key of 2025-09, or else for the names that the drafts had for that key
// under `scoring`. Returns null if the group states none of them.
const Yaml* find_scoring_key(const InheritedSettings& keys, const char* modern_name,
                             std::initializer_list<const char*> draft_names) {
  if (const Yaml* value = keys.find_local(modern_name)) return value;
  for (const char* name : draft_names) {
    if (const Yaml* value = value_of(keys.find_local("scoring"), name)) return value;
  }
  return nullptr;
}

// Returns the maximum score that the group states, which is infinity for "unbounded".
std::optional<double> stated_max_score(const InheritedSettings& keys) {
  const Yaml* max_node = find_scoring_key(keys, "max_score", {"score"});
  if (max_node == nullptr) return std::nullopt;
  return max_node->text() == "unbounded" ? kUnbounded : read_number(*max_node, 0, kMaxPoints);
}

// Sets a group's rules by the early drafts of 2023-07, and returns what each of its tests is worth. In those
// drafts, `score` is the score of each test, not the group's maximum.
TestPoints read_early_draft_group(const IcpcContext& context, const InheritedSettings& keys, Group& group) {
  const Yaml* aggregation = value_of(keys.find_local("scoring"), "aggregation");
  const bool adds = aggregation != nullptr ? aggregation->one_of("aggregation", {"sum", "min"}) == "sum"
                                           : group.name == "secret";
  group.nesting->rule = adds ? Rule::sum : Rule::min;
  group.nesting->keeps_score_on_failure = true;
  const Yaml* max_node = value_of(keys.find_local("scoring"), "max_score");
  if (max_node != nullptr && context.custom_validator) group.nesting->max_score = read_points_or(max_node, 0);
  const double test_score = read_points_or(value_of(keys.find("scoring"), "score"), 1);
  return {test_score, 0, test_score == 1 ? Scores::free : Scores::factor};
}

// Guesses whether the package follows an early draft of 2023-07. Early and later drafts state the same
// version, so this looks for keys that only one of them has. Failing that, it takes the package for a later
// draft if the subgroups' scores add up to the total, or if the total is 100. Adds a notice if the guess is
// uncertain.
bool is_early_draft(const IcpcContext& context, const std::vector<InheritedSettings>& keys) {
  Problem& problem = context.problem;
  const Yaml* ambiguous = nullptr;
  bool has_scoring_key = false;
  std::optional<double> secret_max;
  double subgroup_total = 0;
  for (size_t index = 0; index < keys.size(); ++index) {
    const Yaml* scoring = keys[index].find_local("scoring");
    if (scoring == nullptr) continue;
    has_scoring_key = true;
    const Yaml* aggregation = value_of(scoring, "aggregation");
    const std::string rule = aggregation != nullptr ? aggregation->text() : "";
    if (value_of(scoring, "max_score") != nullptr) return true;
    const std::optional<double> max_score = stated_max_score(keys[index]);
    if (rule == "pass-fail" || max_score == kUnbounded ||
        find_scoring_key(keys[index], "require_pass", {"require_pass", "require-pass"}) != nullptr ||
        fs::path(scoring->where.file).filename() == "test_group.yaml")
      return false;
    const Group& group = problem.groups[index];
    if (group.name == "secret") secret_max = max_score;
    if (problem.groups[group.nesting->parent].name == "secret") subgroup_total += max_score.value_or(0);
    if (max_score && (rule == "sum" || group.name == "secret")) ambiguous = scoring;
  }
  if (!has_scoring_key || subgroup_total == secret_max.value_or(kDefaultTotal) || secret_max == kDefaultTotal)
    return false;
  if (ambiguous != nullptr)
    problem.notices.push_back(
        ambiguous->where.text() +
        ": 'score' is treated as the score of each test, as in the early drafts of 2023-07; to state the "
        "group's maximum, write 'max_score' instead of 'scoring'");
  return true;
}

// Returns the maximum score of each member of `parent` that states none. Those members are its `test_count`
// tests and some of its subgroups. In 2025-09, they get equal shares of what the other subgroups leave if the
// parent sums its members, and otherwise each gets the parent's maximum.
double default_share(const Problem& problem, const std::vector<InheritedSettings>& keys, size_t parent,
                     size_t test_count) {
  const GroupNesting& rules = *problem.groups[parent].nesting;
  double remaining = rules.max_score.value();
  if (rules.rule != Rule::sum || std::isinf(remaining)) return remaining;
  size_t shares = test_count;
  for (size_t index = parent + 1; index < keys.size(); ++index) {
    if (problem.groups[index].nesting->parent != parent) continue;
    const std::optional<double> max_score = stated_max_score(keys[index]);
    remaining -= max_score.value_or(0);
    if (!max_score) ++shares;
  }
  return std::max(0.0, remaining) / static_cast<double>(std::max<size_t>(shares, 1));
}

// Reads a group's `score_aggregation`, and returns `default_rule` if the group does not state one.
Rule read_aggregation(const InheritedSettings& keys, Rule default_rule) {
  const Yaml* value = find_scoring_key(keys, "score_aggregation", {"aggregation"});
  if (value == nullptr) return default_rule;
  const std::string aggregation = value->one_of("aggregation", {"pass-fail", "sum", "min"});
  if (aggregation == "sum") return Rule::sum;
  return aggregation == "min" ? Rule::min : Rule::all_or_nothing;
}

// Sets a group's rules by 2025-09, and returns what each of its tests is worth. `test_counts` has the number
// of tests directly in each group.
TestPoints read_modern_group(const IcpcContext& context, const std::vector<InheritedSettings>& keys,
                             size_t index, const std::vector<size_t>& test_counts) {
  Group& group = context.problem.groups[index];
  GroupNesting& nesting = *group.nesting;
  const bool is_top = group.name == "secret";
  const double max_score = stated_max_score(keys[index])
                               .value_or(is_top ? kDefaultTotal
                                                : default_share(context.problem, keys, nesting.parent,
                                                                test_counts[nesting.parent]));
  const Rule rule = read_aggregation(keys[index], is_top ? Rule::sum : Rule::all_or_nothing);
  if (std::isinf(max_score) && rule == Rule::all_or_nothing)
    throw UserError({context.files.top / "data" / group.name},
                    "a pass-fail group of a scoring problem needs a 'max_score'");
  const size_t tests = test_counts[index];
  nesting.max_score = max_score;
  nesting.rule = rule;
  nesting.stops_at_failure = nesting.rule == Rule::all_or_nothing || (nesting.rule == Rule::min && tests > 0);
  nesting.keeps_score_on_failure = !nesting.stops_at_failure;
  if (std::isinf(max_score)) return {.scores = Scores::required};
  if (tests > 0 || nesting.rule == Rule::all_or_nothing) group.points = max_score;
  group.scores_each_test = nesting.rule == Rule::sum;
  if (nesting.rule == Rule::all_or_nothing)
    return {.scores = context.custom_validator ? Scores::refused : Scores::ignored};
  return {default_share(context.problem, keys, index, tests), 0, Scores::capped};
}

// Reads `require_pass`, which lists the groups that must pass for this group to score. The format allows only
// earlier groups there, and not the group's own ancestors.
void read_needs(const InheritedSettings& keys, Problem& problem, size_t group) {
  const Yaml* required = find_scoring_key(keys, "require_pass", {"require_pass", "require-pass"});
  if (required == nullptr) return;
  if (problem.groups.size() > kMaxGroups)
    required->fail(fmt::format("with 'require_pass', there can be only {} groups", kMaxGroups));
  for (const std::string& name : required->texts()) {
    const auto earlier = problem.groups.begin() + static_cast<ptrdiff_t>(group);
    const auto found = std::find_if(problem.groups.begin() + 1, earlier, [&](const Group& other) {
      return (other.name == name || other.name == "secret/" + name) &&
             !earlier->name.starts_with(other.name + "/");
    });
    if (found == earlier && name != "sample") required->fail("there is no earlier group " + quote(name));
    if (found != earlier)
      problem.groups[group].needs.push_back(static_cast<size_t>(found - problem.groups.begin()));
  }
  // A group can need only earlier groups, so there cannot be a cycle.
  std::ignore = problem.add_indirect_needs(group);
}

// Returns whether any group states any of these keys.
bool any_has(const std::vector<InheritedSettings>& keys, std::initializer_list<const char*> names) {
  return std::ranges::any_of(names, [&](const char* name) {
    return std::ranges::any_of(
        keys, [&](const InheritedSettings& group) { return group.find_local(name) != nullptr; });
  });
}

}  // namespace

void add_scoring(const IcpcContext& context, const std::vector<InheritedSettings>& keys,
                 const std::vector<std::shared_ptr<TestSettings>>& settings) {
  Problem& problem = context.problem;
  // Packages that state a newer version often still use the legacy keys for scoring.
  const bool legacy =
      !context.modern || any_has(keys, {"on_reject", "grader_flags", "accept_score", "grading"});
  const bool early = !legacy && is_early_draft(context, keys);
  std::vector<size_t> test_counts(keys.size());
  for (const PlannedTest& test : problem.tests) ++test_counts[test.group];
  std::vector<TestPoints> points(keys.size());
  for (size_t index = 0; index < keys.size(); ++index) {
    Group& group = problem.groups[index];
    if (legacy) {
      points[index] = read_legacy_group(context, keys[index], index);
    } else if (index == 0 || group.name.starts_with("sample")) {
      // In these schemes, only data/secret and its subgroups have scoring rules, and the samples earn
      // nothing.
      group.nesting->keeps_score_on_failure = true;
      group.nesting->counts_for_parent = false;
    } else {
      points[index] = early ? read_early_draft_group(context, keys[index], group)
                            : read_modern_group(context, keys, index, test_counts);
      read_needs(keys[index], problem, index);
    }
  }
  const auto is_graded = [](const Group& group) { return group.nesting->grader_flags.has_value(); };
  if (std::ranges::none_of(problem.groups, is_graded)) problem.group_grader.reset();
  for (size_t test = 0; test < settings.size(); ++test)
    settings[test]->points = points[problem.tests[test].group];
}

}  // namespace judge::icpc
