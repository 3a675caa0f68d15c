#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "judge/formats/icpc.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::icpc {
namespace {

using Rule = Nesting::Rule;
using Passes = Nesting::Passes;
using Scores = TestPoints::Scores;

constexpr double kUnbounded = std::numeric_limits<double>::infinity();
constexpr double kMostPoints = 1e15;

double points_in(const Yaml* value, double usual) {
  return value != nullptr ? number_in(*value, -kMostPoints, kMostPoints) : usual;
}

void read_grader_flags(const Yaml* flags, Problem& problem, size_t group) {
  const std::map<std::string, Rule> rules{
      {"sum", Rule::sum}, {"avg", Rule::average}, {"min", Rule::least}, {"max", Rule::most}};
  Nesting& nesting = *problem.groups[group].nesting;
  bool always = false;
  for (const std::string& word : words_in(flags)) {
    const std::string flag = Yaml{.where = flags->where, .scalar = word}.one_of(
        "grader flag", {"sum", "avg", "min", "max", "worst_error", "first_error", "always_accept",
                        "ignore_sample", "accept_if_any_accepted"});
    if (rules.contains(flag)) nesting.rule = rules.at(flag);
    if (flag == "always_accept" || flag.ends_with("_error")) always = flag == "always_accept";
    if (flag == "accept_if_any_accepted") nesting.passes = Passes::if_any;
    if (flag == "ignore_sample" && group == 0 && problem.groups.at(1).name == "sample")
      problem.groups[1].nesting->counts = false;
  }
  if (always) nesting.passes = Passes::always;
}

// Returns what each of its tests is worth.
TestPoints read_legacy_group(const Reading& reading, const Keys& keys, size_t group) {
  Problem& problem = reading.problem;
  Nesting& nesting = *problem.groups[group].nesting;
  const Yaml* on_reject = keys.find("on_reject");
  nesting.stops = on_reject == nullptr || on_reject->one_of("value", {"break", "continue"}) == "break";
  const Yaml* grading = keys.find("grading");
  if (grading == nullptr || grading->one_of("value", {"default", "custom"}) == "default") {
    read_grader_flags(keys.find("grader_flags"), problem, group);
  } else if (std::exchange(problem.has_scores, false)) {
    problem.notices.emplace_back(
        "its custom grader is skipped, so solutions get a verdict and no score: graders are not supported");
  }
  const Words range = words_in(keys.find_own("range"));
  if (range.size() == 2) nesting.declared_most = parse_decimal(range[1]);
  if (reading.validator_scores || reading.minimizes) {
    nesting.best = reading.minimizes ? kUnbounded : nesting.declared_most.value_or(kUnbounded);
    // The sum of its subgroups may have a bound all the same.
    const auto is_its_own = [&](const PlannedTest& test) { return test.group == group; };
    if (range.empty() && !reading.minimizes && std::ranges::none_of(problem.tests, is_its_own))
      nesting.best.reset();
  }
  return {points_in(keys.find("accept_score"), 1), points_in(keys.find("reject_score"), 0), Scores::free};
}

// Drafts of the format had these keys under `scoring`.
TestPoints read_draft_group(const Keys& keys, Group& group) {
  const Yaml* aggregation = value_of(keys.find_own("scoring"), "aggregation");
  const bool adds = aggregation != nullptr ? aggregation->one_of("aggregation", {"sum", "min"}) == "sum"
                                           : group.name == "secret";
  group.nesting->rule = adds ? Rule::sum : Rule::least;
  group.nesting->scores_anyway = true;
  return {points_in(value_of(keys.find("scoring"), "score"), 1), 0, Scores::free};
}

TestPoints read_modern_group(const Reading& reading, const Keys& keys, size_t index, size_t tests) {
  Group& group = reading.problem.groups[index];
  Nesting& nesting = *group.nesting;
  const bool is_top = group.name == "secret";
  const Yaml* most = keys.find_own("max_score");
  const double best = most == nullptr               ? (is_top ? 100 : kUnbounded)
                      : most->text() == "unbounded" ? kUnbounded
                                                    : number_in(*most, 0, kMostPoints);
  const Yaml* stated = keys.find_own("score_aggregation");
  const std::string aggregation = stated != nullptr
                                      ? stated->one_of("aggregation", {"pass-fail", "sum", "min"})
                                  : is_top ? "sum"
                                           : "pass-fail";
  if (std::isinf(best) && aggregation == "pass-fail")
    throw UserError({reading.files.top / "data" / group.name},
                    "a pass-fail group of a scoring problem needs a 'max_score'");
  nesting.best = best;
  nesting.rule = aggregation == "sum" ? Rule::sum : aggregation == "min" ? Rule::least : Rule::all_or_nothing;
  nesting.stops = nesting.rule == Rule::all_or_nothing || (nesting.rule == Rule::least && tests > 0);
  nesting.scores_anyway = !nesting.stops;
  if (std::isinf(best)) return {.scores = Scores::required};
  if (tests > 0 || nesting.rule == Rule::all_or_nothing) group.points = best;
  group.each = nesting.rule == Rule::sum;
  if (nesting.rule == Rule::all_or_nothing) return {};
  return {group.each ? best / static_cast<double>(std::max<size_t>(tests, 1)) : best, 0, Scores::capped};
}

void read_needs(const Keys& keys, Problem& problem, size_t group) {
  const Yaml* required = keys.find_own("require_pass");
  if (required == nullptr) return;
  if (problem.groups.size() > kMostGroups)
    required->fail(fmt::format("with 'require_pass', there can be only {} groups", kMostGroups));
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

bool any_has(const std::vector<Keys>& keys, std::initializer_list<const char*> names) {
  return std::ranges::any_of(names, [&](const char* name) {
    return std::ranges::any_of(keys, [&](const Keys& each) { return each.find_own(name) != nullptr; });
  });
}

}  // namespace

void add_scoring(const Reading& reading, const std::vector<Keys>& keys,
                 const std::vector<std::shared_ptr<TestSettings>>& settings) {
  Problem& problem = reading.problem;
  // Packages that name a newer version often keep an older way of scoring.
  const bool legacy = !reading.modern || any_has(keys, {"on_reject", "grader_flags", "accept_score"});
  const bool draft = any_has(keys, {"scoring"});
  std::vector<size_t> sizes(keys.size());
  for (const PlannedTest& test : problem.tests) ++sizes[test.group];
  std::vector<TestPoints> points(keys.size());
  for (size_t index = 0; index < keys.size(); ++index) {
    Group& group = problem.groups[index];
    if (legacy) {
      points[index] = read_legacy_group(reading, keys[index], index);
    } else if (index == 0 || group.name.starts_with("sample")) {
      group.nesting->scores_anyway = true;
      group.nesting->counts = false;
    } else {
      points[index] = draft ? read_draft_group(keys[index], group)
                            : read_modern_group(reading, keys[index], index, sizes[index]);
      read_needs(keys[index], problem, index);
    }
  }
  for (size_t test = 0; test < settings.size(); ++test)
    settings[test]->points = points[problem.tests[test].group];
}

}  // namespace judge::icpc
