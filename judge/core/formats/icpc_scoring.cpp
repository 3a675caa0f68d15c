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
constexpr double kUsualTotal = 100;

double points_in(const Yaml* value, double usual) {
  return value != nullptr ? number_in(*value, -kMaxPoints, kMaxPoints) : usual;
}

void read_grader_flags(const Yaml* flags, Problem& problem, size_t group) {
  const std::map<std::string, Rule> rules{
      {"sum", Rule::sum}, {"avg", Rule::average}, {"min", Rule::min}, {"max", Rule::max}};
  GroupNesting& nesting = *problem.groups[group].nesting;
  bool always = false;
  const Strings known = words_of(
      "sum avg min max worst_error no_errors first_error always_accept ignore_sample accept_if_any_accepted");
  for (const std::string& flag : words_in(flags)) {
    if (!has_item(known, flag)) {
      const std::string notice = fmt::format("{}: the unknown grader flag {} is ignored; {}",
                                             flags->where.text(), quote(flag), suggestion(flag, known));
      if (!has_item(problem.notices, notice) && problem.notices.size() < kMaxNotices)
        problem.notices.push_back(notice);
    }
    if (rules.contains(flag)) nesting.rule = rules.at(flag);
    if (has_item({"always_accept", "worst_error", "no_errors", "first_error"}, flag)) {
      always = flag == "always_accept";
      nesting.reports_first_error = flag == "first_error";
    }
    if (flag == "accept_if_any_accepted") nesting.passes = Passes::if_any;
    if (flag == "ignore_sample" && group == 0 && problem.groups.size() > 2 &&
        problem.groups[1].name == "sample")
      problem.groups[1].nesting->counts_for_parent = false;
  }
  if (always) nesting.passes = Passes::always;
}

// Returns what each of its tests is worth.
TestPoints read_legacy_group(const IcpcContext& reading, const InheritedSettings& keys, size_t group) {
  Problem& problem = reading.problem;
  GroupNesting& nesting = *problem.groups[group].nesting;
  const Yaml* on_reject = keys.find("on_reject");
  nesting.stops_at_failure =
      on_reject == nullptr || on_reject->one_of("value", {"break", "continue"}) == "break";
  const Yaml* grading = keys.find("grading");
  if (grading == nullptr || grading->one_of("value", {"default", "custom"}) == "default") {
    read_grader_flags(keys.find("grader_flags"), problem, group);
  } else if (problem.group_grader) {
    nesting.grader_flags = words_in(keys.find("grader_flags"));
  } else {
    problem.unsupported_reason =
        grading->where.text() + ": it asks for a custom grader, and graders/ does not hold just one";
  }
  // Only the score of the whole is void if it is rejected.
  nesting.scores_anyway = group != 0;
  const Strings range = words_in(keys.find_own("range"));
  if (range.size() == 2) nesting.declared_max = parse_decimal(range[1]);
  if (reading.validator_scores || reading.minimizes) {
    nesting.max_score = reading.minimizes ? kUnbounded : nesting.declared_max.value_or(kUnbounded);
    // The sum of its subgroups may have a bound all the same.
    const auto is_its_own = [&](const PlannedTest& test) { return test.group == group; };
    if (range.empty() && !reading.minimizes && std::ranges::none_of(problem.tests, is_its_own))
      nesting.max_score.reset();
  }
  return {points_in(keys.find("accept_score"), 1), points_in(keys.find("reject_score"), 0), Scores::free};
}

// A key of 2025-09, or the one under `scoring` that its drafts had for it.
const Yaml* stated(const InheritedSettings& keys, const char* modern,
                   std::initializer_list<const char*> drafts) {
  const Yaml* value = keys.find_own(modern);
  for (const char* name : drafts) value = value != nullptr ? value : value_of(keys.find_own("scoring"), name);
  return value;
}

std::optional<double> stated_best(const InheritedSettings& keys) {
  const Yaml* most = stated(keys, "max_score", {"score"});
  if (most == nullptr) return std::nullopt;
  return most->text() == "unbounded" ? kUnbounded : number_in(*most, 0, kMaxPoints);
}

// In drafts until August 2024, `score` was that of each test. Since then it is the most for the group.
TestPoints read_early_draft_group(const IcpcContext& reading, const InheritedSettings& keys, Group& group) {
  const Yaml* aggregation = value_of(keys.find_own("scoring"), "aggregation");
  const bool adds = aggregation != nullptr ? aggregation->one_of("aggregation", {"sum", "min"}) == "sum"
                                           : group.name == "secret";
  group.nesting->rule = adds ? Rule::sum : Rule::min;
  group.nesting->scores_anyway = true;
  const Yaml* most = value_of(keys.find_own("scoring"), "max_score");
  if (most != nullptr && reading.custom_validator) group.nesting->max_score = points_in(most, 0);
  const double each = points_in(value_of(keys.find("scoring"), "score"), 1);
  return {each, 0, each == 1 ? Scores::free : Scores::factor};
}

// Both kinds of draft go by one version, so only their keys and numbers tell them apart.
bool is_early_draft(const IcpcContext& reading, const std::vector<InheritedSettings>& keys) {
  Problem& problem = reading.problem;
  const Yaml* ambiguous = nullptr;
  bool any = false;
  std::optional<double> top;
  double parts = 0;
  for (size_t index = 0; index < keys.size(); ++index) {
    const Yaml* scoring = keys[index].find_own("scoring");
    if (scoring == nullptr) continue;
    any = true;
    const Yaml* aggregation = value_of(scoring, "aggregation");
    const std::string rule = aggregation != nullptr ? aggregation->text() : "";
    if (value_of(scoring, "max_score") != nullptr) return true;
    const std::optional<double> best = stated_best(keys[index]);
    if (rule == "pass-fail" || best == kUnbounded ||
        stated(keys[index], "require_pass", {"require_pass", "require-pass"}) != nullptr ||
        fs::path(scoring->where.file).filename() == "test_group.yaml")
      return false;
    const Group& group = problem.groups[index];
    if (group.name == "secret") top = best;
    if (problem.groups[group.nesting->parent].name == "secret") parts += best.value_or(0);
    if (best && (rule == "sum" || group.name == "secret")) ambiguous = scoring;
  }
  if (!any || parts == top.value_or(kUsualTotal) || top == kUsualTotal) return false;
  if (ambiguous != nullptr)
    problem.notices.push_back(
        ambiguous->where.text() +
        ": 'score' is taken as that of each test, as in the early drafts of 2023-07; for the most that the "
        "group can score, write 'max_score' in place of 'scoring'");
  return true;
}

// What a group that states no maximum gets of its parent's, and each of the parent's own tests.
double share_in(const Problem& problem, const std::vector<InheritedSettings>& keys, size_t parent,
                size_t tests) {
  const GroupNesting& rules = *problem.groups[parent].nesting;
  double left = rules.max_score.value();
  if (rules.rule != Rule::sum || std::isinf(left)) return left;
  for (size_t index = parent + 1; index < keys.size(); ++index) {
    if (problem.groups[index].nesting->parent != parent) continue;
    const std::optional<double> best = stated_best(keys[index]);
    left -= best.value_or(0);
    if (!best) ++tests;
  }
  return std::max(0.0, left) / static_cast<double>(std::max<size_t>(tests, 1));
}

// `sizes` are the groups' numbers of tests.
TestPoints read_modern_group(const IcpcContext& reading, const std::vector<InheritedSettings>& keys,
                             size_t index, const std::vector<size_t>& sizes) {
  Group& group = reading.problem.groups[index];
  GroupNesting& nesting = *group.nesting;
  const bool is_top = group.name == "secret";
  const double best =
      stated_best(keys[index])
          .value_or(is_top ? kUsualTotal
                           : share_in(reading.problem, keys, nesting.parent, sizes[nesting.parent]));
  const Yaml* rule = stated(keys[index], "score_aggregation", {"aggregation"});
  const std::string aggregation = rule != nullptr ? rule->one_of("aggregation", {"pass-fail", "sum", "min"})
                                  : is_top        ? "sum"
                                                  : "pass-fail";
  if (std::isinf(best) && aggregation == "pass-fail")
    throw UserError({reading.files.top / "data" / group.name},
                    "a pass-fail group of a scoring problem needs a 'max_score'");
  const size_t tests = sizes[index];
  nesting.max_score = best;
  nesting.rule = aggregation == "sum" ? Rule::sum : aggregation == "min" ? Rule::min : Rule::all_or_nothing;
  nesting.stops_at_failure = nesting.rule == Rule::all_or_nothing || (nesting.rule == Rule::min && tests > 0);
  nesting.scores_anyway = !nesting.stops_at_failure;
  if (std::isinf(best)) return {.scores = Scores::required};
  if (tests > 0 || nesting.rule == Rule::all_or_nothing) group.points = best;
  group.scores_each_test = nesting.rule == Rule::sum;
  if (nesting.rule == Rule::all_or_nothing)
    return {.scores = reading.custom_validator ? Scores::refused : Scores::ignored};
  return {share_in(reading.problem, keys, index, tests), 0, Scores::capped};
}

void read_needs(const InheritedSettings& keys, Problem& problem, size_t group) {
  const Yaml* required = stated(keys, "require_pass", {"require_pass", "require-pass"});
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
  // Only earlier groups are needed, so there is no circle.
  std::ignore = problem.add_indirect_needs(group);
}

bool any_has(const std::vector<InheritedSettings>& keys, std::initializer_list<const char*> names) {
  return std::ranges::any_of(names, [&](const char* name) {
    return std::ranges::any_of(keys,
                               [&](const InheritedSettings& each) { return each.find_own(name) != nullptr; });
  });
}

}  // namespace

void add_scoring(const IcpcContext& reading, const std::vector<InheritedSettings>& keys,
                 const std::vector<std::shared_ptr<TestSettings>>& settings) {
  Problem& problem = reading.problem;
  // Packages that name a newer version often keep an older way of scoring.
  const bool legacy =
      !reading.modern || any_has(keys, {"on_reject", "grader_flags", "accept_score", "grading"});
  const bool early = !legacy && is_early_draft(reading, keys);
  std::vector<size_t> sizes(keys.size());
  for (const PlannedTest& test : problem.tests) ++sizes[test.group];
  std::vector<TestPoints> points(keys.size());
  for (size_t index = 0; index < keys.size(); ++index) {
    Group& group = problem.groups[index];
    if (legacy) {
      points[index] = read_legacy_group(reading, keys[index], index);
    } else if (index == 0 || group.name.starts_with("sample")) {
      group.nesting->scores_anyway = true;
      group.nesting->counts_for_parent = false;
    } else {
      points[index] = early ? read_early_draft_group(reading, keys[index], group)
                            : read_modern_group(reading, keys, index, sizes);
      read_needs(keys[index], problem, index);
    }
  }
  const auto is_graded = [](const Group& group) { return group.nesting->grader_flags.has_value(); };
  if (std::ranges::none_of(problem.groups, is_graded)) problem.group_grader.reset();
  for (size_t test = 0; test < settings.size(); ++test)
    settings[test]->points = points[problem.tests[test].group];
}

}  // namespace judge::icpc
