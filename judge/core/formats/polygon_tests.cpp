#include <fmt/core.h>

#include <algorithm>

#include "judge/core/formats/polygon.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/sources.h"

namespace judge::polygon {
namespace {

// Returns the path of the test with this number, from a printf pattern such as "tests/%02d.a".
fs::path numbered_path(const PackageFiles& files, const Xml& pattern, size_t number) {
  const std::string text = replace_all(pattern.text.scalar, "\\", "/");
  const size_t start = text.find('%');
  const size_t end = start == std::string::npos ? start : text.find_first_not_of("0123456789", start + 1);
  if (end == std::string::npos || text[end] != 'd' || end - start > 3)
    pattern.fail("expected a pattern such as tests/%02d, found " + quote(text));
  const int width = end > start + 1 ? text[end - 1] - '0' : 0;
  return files.top /
         fmt::format("{}{:0{}}{}", text.substr(0, start), number, std::max(width, 1), text.substr(end + 1));
}

// Returns the file name in an attribute, or an empty string if the attribute names a standard stream.
std::string file_name(const Xml& element, const std::string& attribute) {
  std::string name = element[attribute];
  if (contains(name, "/") || name == "." || name == "..")
    element.fail(fmt::format("'{}' is {}, which is not a file name", attribute, quote(name)));
  return name == "stdin" || name == "stdout" ? "" : name;
}

double points_of(const Xml& element) {
  const std::optional<double> points = element["points"].empty() ? 0 : parse_decimal(element["points"]);
  if (!points || *points < 0 || *points > 1e9)
    element.fail("expected points from 0 to 1e9, found " + quote(element["points"]));
  return *points;
}

// Returns whether the checker can be given --testset and --group. A checker with an old testlib cannot,
// because it takes its fourth argument for the name of a report file.
bool accepts_group_flags(const PackageFiles& files, const ProgramFile& checker) {
  const std::string source = lower_case(files.text(checker.path, kMaxSourceSize));
  if (!contains(source, "testlib")) return true;
  const auto library = checker.extra_sources.find("testlib.h");
  const std::string text = files.text(
      library != checker.extra_sources.end() ? library->second : checker.path.parent_path() / "testlib.h",
      kMaxSourceSize);
  const bool is_included = contains(source, "testlib.h\"") || contains(source, "testlib.h>");
  // The versions of testlib for Pascal and Java do not know these flags.
  if (!is_included) return checker.language != "pascal" && checker.language != "java";
  // Some versions of testlib.h know --group only for validators.
  return contains(text, "--group") &&
         (contains(text, "checker.setGroup") || !contains(text, "validator.setGroup"));
}

// Adds the tests and groups of one Polygon test set to the problem.
class TestReader {
 public:
  TestReader(const PackageFiles& files, const Xml& root, const Xml& testset, Problem& problem)
      : files_(files), root_(root), testset_(testset), problem_(problem), judging_(root.at("judging")) {
    base_settings_.validator_arguments = {"--testset", testset["name"]};
    if (!problem.checkers.empty() && accepts_group_flags(files, problem.checkers.front()))
      base_settings_.checker_arguments = base_settings_.validator_arguments;
    if (problem.interactor() != nullptr) return;
    base_settings_.input_file = file_name(judging_, "input-file");
    base_settings_.output_file = file_name(judging_, "output-file");
  }

  void read() {
    // Group 0 is the unnamed root, which adds up the other groups.
    add_package_group(problem_, {.nesting = GroupNesting{.keeps_score_on_failure = true}});
    std::vector<const Xml*> tests = testset_.all("tests/test");
    // Some packages give only the number of their tests.
    const Xml unlisted{.text = testset_.text};
    if (const Xml* count = testset_.find("test-count"); tests.empty() && count != nullptr)
      tests.assign(static_cast<size_t>(count->text.integer(0, kMaxTests)), &unlisted);
    if (tests.empty()) testset_.fail("this test set has no tests");
    for (const Xml* test : tests) add_test(*test);
    for (const Xml* group : testset_.all("groups/group")) read_group(*group);
    for (size_t group = 0; group < problem_.groups.size(); ++group) {
      if (!problem_.add_indirect_needs(group))
        testset_.fail(fmt::format("the group {} depends on itself", quote(problem_.groups[group].name)));
    }
    if (leaves_points_to_checker(tests)) {
      use_unbounded_scores();
    } else {
      use_test_points();
    }
    base_settings_.points = settings_.back()->points;
    problem_.settings = std::make_shared<const TestSettings>(base_settings_);
  }

 private:
  // Returns the index of the group with this name. A new group gets Polygon's default policy, `each-test`.
  size_t group_named(const std::string& name) {
    const auto [entry, is_new] = groups_.try_emplace(name, problem_.groups.size());
    if (is_new)
      add_package_group(
          problem_,
          {.name = name, .scores_each_test = true, .nesting = GroupNesting{.keeps_score_on_failure = true}});
    return entry->second;
  }

  const ProgramFile& generator_named(const Xml& test, const std::string& name) {
    if (generators_.contains(name)) return generators_.at(name);
    for (const Xml* executable : root_.all("files/executables/executable")) {
      const fs::path path = executable->at("source")["path"];
      if (path.stem() == name || path.filename() == name || path.stem().native() + ".exe" == name)
        return generators_[name] = read_program(files_, root_, *executable);
    }
    test.fail(fmt::format("the package has no generator {}", quote(name)));
  }

  // Returns the test's stored files if the package has its input, and otherwise its generator command.
  decltype(PlannedTest::source) source_of(const Xml& test, size_t number) {
    const fs::path input = numbered_path(files_, testset_.at("input-path-pattern"), number);
    const Xml* answers = testset_.find("answer-path-pattern");
    const bool stored = files_.file(input).has_value();
    const std::optional<fs::path> answer =
        stored && answers != nullptr ? files_.file(numbered_path(files_, *answers, number)) : std::nullopt;
    if (!answer && !problem_.can_judge_any_input())
      test.fail(fmt::format("test {} has no answer, and there is no solution tagged 'main' to compute one",
                            number));
    if (stored) return StoredTest{input, answer};
    const Strings command = command_words(test["cmd"], "\"");
    if (command.empty())
      test.fail(fmt::format("test {} has neither the file {} nor a command that makes it", number,
                            quote(input.lexically_relative(files_.top).native())));
    return ScriptedTest{.generator = generator_named(test, command.front()),
                        .arguments = {command.begin() + 1, command.end()},
                        .seeded = false,
                        .file = file_name(test, "from-file")};
  }

  void add_test(const Xml& test) {
    const size_t number = problem_.tests.size() + 1;
    const std::string name = test["group"].empty() ? "tests" : test["group"];
    const size_t group = group_named(name);
    const auto& settings = settings_.emplace_back(std::make_shared<TestSettings>(base_settings_));
    if (!test["group"].empty())
      settings->validator_arguments.insert(settings->validator_arguments.end(), {"--group", name});
    if (!base_settings_.checker_arguments.empty())
      settings->checker_arguments = settings->validator_arguments;
    const bool percent = judging_["treat-points-from-checker-as-percent"] == "true";
    settings->points = {points_of(test), 0,
                        percent ? TestPoints::Scores::percent : TestPoints::Scores::capped};
    problem_.groups[group].points += settings->points->accepted;
    add_package_test(problem_, {fmt::format("{}/{:02}", name, number), group, source_of(test, number),
                                settings, test["sample"] == "true"});
  }

  // Applies a <group>'s policies and dependencies. With Polygon's `complete-group` policy, a group is all or
  // nothing.
  void read_group(const Xml& element) {
    if (!groups_.contains(element["name"])) return;
    const size_t index = groups_.at(element["name"]);
    Group& group = problem_.groups[index];
    if (element["feedback-policy"] == "none") {
      problem_.unservable_reason = fmt::format(
          "{}: the 'feedback-policy' of the group {} cannot be enforced, because the site tells a team its "
          "whole score at once",
          element.text.where.text(), quote(group.name));
    }
    if (element["points-policy"] == "complete-group") {
      group.scores_each_test = false;
      group.nesting = {.rule = GroupNesting::Rule::all_or_nothing, .stops_at_failure = true};
      if (!element["points"].empty()) group.points = points_of(element);
    }
    for (const Xml* dependency : element.all("dependencies/dependency")) {
      if (groups_.size() > kMaxGroups)
        dependency->fail(fmt::format("with dependencies, there can be only {} groups", kMaxGroups));
      const auto needed = groups_.find((*dependency)["group"]);
      if (needed == groups_.end())
        dependency->fail("no test is in the group " + quote((*dependency)["group"]));
      if (std::ranges::count(group.needs, needed->second) == 0) group.needs.push_back(needed->second);
    }
  }

  // Returns whether the checker alone decides the score, as in optimisation contests. That is so if points
  // are turned on, every test has 0 points, and the checker's source reports points.
  [[nodiscard]] bool leaves_points_to_checker(const std::vector<const Xml*>& tests) const {
    if ((*tests.front())["points"].empty() || has_points(problem_.groups) || problem_.checkers.empty() ||
        settings_.front()->points->scores == TestPoints::Scores::percent)
      return false;
    const std::string checker = files_.text(problem_.checkers.front().path, kMaxSourceSize);
    return contains(checker, "quitp") || contains(checker, "_points");
  }

  // Lets the checker give each test any score, with no maximum.
  void use_unbounded_scores() {
    for (const auto& settings : settings_) settings->points->scores = TestPoints::Scores::free;
    for (Group& group : problem_.groups) {
      group.nesting->max_score = std::numeric_limits<double>::infinity();
      if (group.nesting->stops_at_failure) group.nesting->rule = GroupNesting::Rule::min;
    }
  }

  // Finishes the scoring from the tests' points. If no test has points, the problem becomes pass-fail.
  void use_test_points() {
    const bool scoring = has_points(problem_.groups);
    // Setters often put all the points of a `complete-group` on one test, and 0 on the others. A checker's
    // points on any test of such a group are then out of the group's points.
    std::vector<bool> has_zero_point_test(problem_.groups.size());
    for (size_t test = 0; test < settings_.size(); ++test) {
      if (settings_[test]->points->accepted == 0) has_zero_point_test[problem_.tests[test].group] = true;
    }
    for (size_t test = 0; test < settings_.size(); ++test) {
      const Group& group = problem_.groups[problem_.tests[test].group];
      if (!group.scores_each_test && has_zero_point_test[problem_.tests[test].group])
        settings_[test]->points->accepted = group.points;
      if (!scoring && settings_[test]->points->scores != TestPoints::Scores::percent)
        settings_[test]->points.reset();
    }
    for (Group& group : problem_.groups) {
      if (!scoring) group.nesting.reset();
    }
  }

  const PackageFiles& files_;
  const Xml& root_;
  const Xml& testset_;
  Problem& problem_;
  const Xml& judging_;
  // The settings that every test starts from.
  TestSettings base_settings_;
  // The index of each group, by name.
  std::map<std::string, size_t> groups_;
  std::map<std::string, ProgramFile> generators_;
  // The settings of each test, in the order of Problem::tests.
  std::vector<std::shared_ptr<TestSettings>> settings_;
};

}  // namespace

void read_tests(const PackageFiles& files, const Xml& root, const Xml& testset, Problem& problem) {
  TestReader(files, root, testset, problem).read();
}

void read_self_tests(const PackageFiles& files, const Xml& root, Problem& problem) {
  for (const bool is_for_checker : {false, true}) {
    const Xml* testset =
        root.find(is_for_checker ? "assets/checker/testset" : "assets/validators/validator/testset");
    if (testset == nullptr) continue;
    size_t number = 0;
    for (const Xml* test : testset->all("tests/test")) {
      const std::string verdict = (*test)["verdict"];
      ++number;
      SelfTest self_test{.name = fmt::format("{} test {}", is_for_checker ? "checker" : "validator", number),
                         .valid = verdict == "ok" || verdict == "valid"};
      const auto file = [&](const char* pattern) {
        return TestFile{files.file(numbered_path(files, testset->at(pattern), number)).value_or("")};
      };
      self_test.input = file("input-path-pattern");
      if (is_for_checker) {
        self_test.answer = file("answer-path-pattern");
        self_test.output = file("output-path-pattern");
      }
      TestSettings settings;
      for (const char* option : {"testset", "group"}) {
        if (!(*test)[option].empty())
          settings.validator_arguments.insert(settings.validator_arguments.end(),
                                              {fmt::format("--{}", option), (*test)[option]});
      }
      self_test.settings = std::make_shared<const TestSettings>(std::move(settings));
      if (!self_test.input.exists() ||
          (is_for_checker && (!self_test.answer.exists() || !self_test.output.exists()))) {
        problem.skipped_checks.push_back(self_test.name + " is skipped: its files are missing");
      } else if (verdict == "crashed") {
        problem.skipped_checks.push_back(self_test.name + " is skipped: it expects a crash");
      } else {
        problem.self_tests.push_back(std::move(self_test));
      }
    }
  }
}

}  // namespace judge::polygon
