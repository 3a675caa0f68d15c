#include <fmt/format.h>
#include <regex.h>
#include <algorithm>
#include "judge/core/formats/cms.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

namespace cms {
namespace {

double points_in(const Yaml& node) {
  const double points = parse_decimal(node.text()).value_or(-1);
  if (points < 0 || points > 1e9) node.fail("expected a number from 0 to 1e9, found " + quote(node.text()));
  return points;
}

// The tests whose numbers, of three digits, start with a match.
std::vector<size_t> tests_matching(const Yaml& node, size_t count) {
  const std::string pattern = replace_all(
      replace_all(node.is_scalar() ? node.text() : join(node.texts(), "$|") + "$", "\\d", "[0-9]"),
      "(?:", "(");
  // Repetition makes the compiled form grow exponentially.
  const size_t brace = pattern.find('{');
  const bool is_simple = pattern.size() <= 10'000 && !contains(pattern, "\\") &&
                         std::ranges::count(pattern, '+') <= 6 && std::ranges::count(pattern, '*') <= 50 &&
                         std::ranges::count(pattern, '(') <= 50 && std::ranges::count(pattern, '{') <= 1 &&
                         (brace == std::string::npos || pattern.find('}', brace) == brace + 2);
  regex_t compiled{};
  if (!is_simple || ::regcomp(&compiled, ("^(" + pattern + ")").c_str(), REG_EXTENDED | REG_NOSUB) != 0)
    node.fail("expected a number of tests, or a simple pattern for their names such as 00[0-4]|012");
  std::vector<size_t> tests;
  for (size_t test = 0; test < count; ++test) {
    if (::regexec(&compiled, fmt::format("{:03}", test).c_str(), 0, nullptr, 0) == 0) tests.push_back(test);
  }
  ::regfree(&compiled);
  return tests;
}

// A test passes within the lowest threshold of its subtasks. The others go by its score.
void add_threshold(double threshold, std::optional<TestPoints>& points) {
  if (!points) points = {threshold, 0, TestPoints::Scores::threshold};
  if (points->accepted != threshold)
    points = {std::min(points->accepted, threshold), 0, TestPoints::Scores::measured};
}

void read_subtasks(const Yaml& listed, bool has_thresholds,
                   const std::vector<std::shared_ptr<TestSettings>>& settings, Problem& problem) {
  if (listed.items().size() > kMaxGroups)
    listed.fail(fmt::format("there are more than {} subtasks", kMaxGroups));
  const std::vector<Group> named = std::exchange(problem.groups, {});
  for (PlannedTest& test : problem.tests)
    std::tie(test.group, test.also_in) = std::pair(SIZE_MAX, std::vector<size_t>());
  size_t next = 0;
  for (const Yaml& subtask : listed.items()) {
    const auto field = [&](size_t position, const char* key) -> const Yaml& {
      if (subtask.is_mapping()) return subtask.at(key);
      if (position >= subtask.items().size())
        subtask.fail(has_thresholds ? "expected [points, tests, threshold]" : "expected [points, tests]");
      return subtask.items()[position];
    };
    const size_t index = problem.groups.size();
    problem.groups.push_back(
        {named.size() == listed.items().size() ? named[index].name : fmt::format("subtask{}", index + 1),
         points_in(field(0, "max_score"))});
    const Yaml& chosen = field(1, "testcases");
    const bool is_count = chosen.is_scalar() && !chosen.quoted && parse_decimal(chosen.text()) &&
                          !(chosen.text().size() > 1 && chosen.text().starts_with('0'));
    std::vector<size_t> tests = is_count ? std::vector<size_t>(static_cast<size_t>(chosen.integer(
                                               0, static_cast<int64_t>(problem.tests.size() - next))))
                                         : tests_matching(chosen, problem.tests.size());
    if (tests.empty() && problem.groups.back().points > 0)
      chosen.fail("this subtask has points but no tests");
    if (has_thresholds) problem.groups.back().threshold = points_in(field(2, "threshold"));
    for (size_t& number : tests) {
      if (is_count) number = next++;
      PlannedTest& test = problem.tests[number];
      (test.group == SIZE_MAX ? test.group : test.also_in.emplace_back()) = index;
      if (has_thresholds) add_threshold(problem.groups.back().threshold.value(), settings[number]->points);
    }
  }
  for (size_t number = 0; PlannedTest & test : problem.tests) {
    if (test.group == SIZE_MAX) test.group = problem.group_named("unscored");
    test.name = fmt::format("{}/{:03}", problem.groups[test.group].name, number++);
  }
}

}  // namespace

void read_score_type(const Yaml& root, bool is_original,
                     const std::vector<std::shared_ptr<TestSettings>>& settings, Problem& problem) {
  const Yaml* stated = root.find("score_type");
  std::string type = problem.groups.size() == 1 ? "Sum" : "GroupMin";
  if (stated != nullptr)
    type = stated->one_of("score type", {"Sum", "GroupMin", "GroupMul", "GroupThreshold", "sum", "min"});
  if (stated == nullptr && type == "Sum" && problem.groups.front().name != "tests")
    problem.notices.emplace_back(
        "its only subtask is scored test by test, as in task-maker; for all or nothing, as in CMS, set "
        "'score_type: GroupMin'");
  const Yaml* parameters = stated != nullptr && !is_original ? root.find("score_type_parameters") : nullptr;
  const bool is_sum = lower_case(type) == "sum";
  if (parameters != nullptr && parameters->is_list()) {
    read_subtasks(*parameters, type == "GroupThreshold", settings, problem);
  } else if (type == "GroupThreshold" || (parameters != nullptr && !is_sum)) {
    root.at("score_type").fail("this score type needs a list of subtasks in 'score_type_parameters'");
  } else if (parameters != nullptr) {
    for (Group& group : problem.groups) group.points = 0;
    for (const PlannedTest& test : problem.tests) problem.groups[test.group].points += points_in(*parameters);
  } else if (const Yaml* total = root.find("total_value"); total != nullptr && problem.groups.size() == 1) {
    problem.groups.front().points = points_in(*total);
  }
  if (const Yaml* precision = setting(root, {"score_precision"})) {
    constexpr int64_t kMaxDecimals = 15;
    problem.score_decimals = static_cast<int>(precision->integer(0, kMaxDecimals));
  }
  for (size_t index = 0; Group & group : problem.groups) {
    group.scores_each_test = is_sum;
    group.multiplies = type == "GroupMul";
    if (group.points > 0 && problem.scope_of(index).names->empty())
      throw UserError({problem.file}, fmt::format("the subtask {} has points but no tests", group.name));
    ++index;
  }
}

}  // namespace cms

}  // namespace judge
