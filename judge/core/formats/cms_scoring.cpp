// Reads how a CMS task is scored. Its `score_type` is Sum (each test earns its own points), GroupMin or
// GroupMul (a subtask earns its points times the lowest, or the product, of its tests' credits), or
// GroupThreshold (a subtask earns its points if the checker's score on every test is within a threshold).

#include <fmt/format.h>
#include <regex.h>
#include <algorithm>
#include "judge/core/formats/cms.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

namespace cms {
namespace {

double read_points(const Yaml& node) {
  const double points = parse_decimal(node.text()).value_or(-1);
  if (points < 0 || points > 1e9) node.fail("expected a number from 0 to 1e9, found " + quote(node.text()));
  return points;
}

// Returns the indices of the tests that a subtask selects with a regular expression or a list of names. CMS
// names each test by its index in three digits, and matches the expression at the start of that name.
std::vector<size_t> tests_matching(const Yaml& node, size_t count) {
  // CMS uses Python's expressions, so \d and (?: are translated for POSIX.
  const std::string pattern = replace_all(
      replace_all(node.is_scalar() ? node.text() : join(node.texts(), "$|") + "$", "\\d", "[0-9]"),
      "(?:", "(");
  // Nested repetition makes a compiled expression grow exponentially, so only small and simple patterns are
  // accepted.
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

// Records that a test is in a subtask with this threshold. The test's verdict depends on the lowest threshold
// among its subtasks. If their thresholds differ, the checker's score is kept for the other subtasks.
void add_threshold(double threshold, std::optional<TestPoints>& points) {
  if (!points) points = {threshold, 0, TestPoints::Scores::threshold};
  if (points->accepted != threshold)
    points = {std::min(points->accepted, threshold), 0, TestPoints::Scores::measured};
}

// Replaces the problem's groups with the subtasks in `score_type_parameters`. Each subtask is a list [points,
// tests, threshold] or a mapping, and its tests are either a count or a pattern. A test that no subtask
// selects goes into a group called "unscored".
void read_subtasks(const Yaml& listed, bool has_thresholds,
                   const std::vector<std::shared_ptr<TestSettings>>& settings, Problem& problem) {
  if (listed.items().size() > kMaxGroups)
    listed.fail(fmt::format("there are more than {} subtasks", kMaxGroups));
  constexpr size_t kNoGroup = SIZE_MAX;
  const std::vector<Group> old_groups = std::exchange(problem.groups, {});
  const bool keeps_names = old_groups.size() == listed.items().size();
  for (PlannedTest& test : problem.tests) {
    test.group = kNoGroup;
    test.also_in.clear();
  }
  // A subtask that states a count takes that many tests, starting with this one.
  size_t next_test = 0;
  for (const Yaml& subtask : listed.items()) {
    const auto field = [&](size_t position, const char* key) -> const Yaml& {
      if (subtask.is_mapping()) return subtask.at(key);
      if (position >= subtask.items().size())
        subtask.fail(has_thresholds ? "expected [points, tests, threshold]" : "expected [points, tests]");
      return subtask.items()[position];
    };
    const size_t index = problem.groups.size();
    problem.groups.push_back({keeps_names ? old_groups[index].name : fmt::format("subtask{}", index + 1),
                              read_points(field(0, "max_score"))});
    const Yaml& selection = field(1, "testcases");
    // A number in quotes or with a leading zero, such as 007, is a test's name rather than a count.
    const bool is_count = selection.is_scalar() && !selection.quoted && parse_decimal(selection.text()) &&
                          !(selection.text().size() > 1 && selection.text().starts_with('0'));
    std::vector<size_t> tests;
    if (is_count) {
      const int64_t count = selection.integer(0, static_cast<int64_t>(problem.tests.size() - next_test));
      for (int64_t taken = 0; taken < count; ++taken) tests.push_back(next_test++);
    } else {
      tests = tests_matching(selection, problem.tests.size());
    }
    if (tests.empty() && problem.groups.back().points > 0)
      selection.fail("this subtask has points but no tests");
    if (has_thresholds) problem.groups.back().threshold = read_points(field(2, "threshold"));
    for (const size_t number : tests) {
      PlannedTest& test = problem.tests[number];
      if (test.group == kNoGroup) {
        test.group = index;
      } else {
        test.also_in.push_back(index);
      }
      if (has_thresholds) add_threshold(problem.groups.back().threshold.value(), settings[number]->points);
    }
  }
  for (size_t number = 0; PlannedTest & test : problem.tests) {
    if (test.group == kNoGroup) test.group = problem.find_or_add_group("unscored");
    test.name = fmt::format("{}/{:03}", problem.groups[test.group].name, number++);
  }
}

}  // namespace

void read_score_type(const Yaml& root, bool from_orig_file,
                     const std::vector<std::shared_ptr<TestSettings>>& settings, Problem& problem) {
  const Yaml* stated = root.find("score_type");
  // These defaults are task-maker's.
  std::string type = problem.groups.size() == 1 ? "Sum" : "GroupMin";
  if (stated != nullptr)
    type = stated->one_of("score type", {"Sum", "GroupMin", "GroupMul", "GroupThreshold", "sum", "min"});
  if (stated == nullptr && type == "Sum" && problem.groups.front().name != "tests")
    problem.notices.emplace_back(
        "the only subtask is scored test by test, as in task-maker; for all or nothing, as in CMS, set "
        "'score_type: GroupMin'");
  const Yaml* parameters =
      stated != nullptr && !from_orig_file ? root.find("score_type_parameters") : nullptr;
  const bool is_sum = lower_case(type) == "sum";
  if (parameters != nullptr && parameters->is_list()) {
    read_subtasks(*parameters, type == "GroupThreshold", settings, problem);
  } else if (type == "GroupThreshold" || (parameters != nullptr && !is_sum)) {
    root.at("score_type").fail("this score type needs a list of subtasks in 'score_type_parameters'");
  } else if (parameters != nullptr) {
    // For Sum, the parameter is the points of each test.
    for (Group& group : problem.groups) group.points = 0;
    for (const PlannedTest& test : problem.tests)
      problem.groups[test.group].points += read_points(*parameters);
  } else if (const Yaml* total = root.find("total_value"); total != nullptr && problem.groups.size() == 1) {
    problem.groups.front().points = read_points(*total);
  }
  if (const Yaml* precision = setting(root, {"score_precision"})) {
    constexpr int64_t kMaxDecimals = 15;
    problem.score_decimals = static_cast<int>(precision->integer(0, kMaxDecimals));
  }
  for (size_t index = 0; Group & group : problem.groups) {
    group.scores_each_test = is_sum;
    group.multiplies_credits = type == "GroupMul";
    if (group.points > 0 && problem.scope_of(index).names->empty())
      throw UserError({problem.file}, fmt::format("the subtask {} has points but no tests", group.name));
    ++index;
  }
}

}  // namespace cms

}  // namespace judge
