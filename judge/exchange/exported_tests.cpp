// Writes the folder data/ of an ICPC package. The examples become data/sample, and each other group becomes a
// folder in data/secret, with settings that give it the same score as in the problem.
//
// The ICPC format has no way to share a test between groups, so such a test is copied. Dependencies between
// groups are handled differently in its two versions: see add_scored_group() for the legacy format, and
// required_name() for 2025-09.

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "judge/core/support/text.h"
#include "judge/exchange/exported_parts.h"
#include "judge/statement/examples.h"

namespace judge {

namespace {

// Returns a group's folder name, with only the characters that the format allows. The position is put in
// front, padded to the digits of `count`, so that the folders sort in the groups' order.
std::string folder_name(size_t position, size_t count, const std::string& group) {
  std::string name = fmt::format("{:0{}}-", position, std::to_string(count).size());
  for (const char c : group) name += is_word_character(c) || c == '-' ? c : '_';
  return name;
}

// The contents of a group's testdata.yaml in a legacy package with points.
struct LegacyGroupSettings {
  // The index of the problem's group whose constraints the input validators should check, if any.
  std::optional<size_t> group;
  bool stops_at_failure = false;
  std::string_view grader_flags;
  // The score of one accepted test.
  double test_score = 0;
  double max_score = 0;
  // Whether the folder only repeats tests that another group needs.
  bool is_dependency = false;
};

// Decides which groups become samples and which become secret tests, and writes their files.
class TestWriter {
 public:
  TestWriter(Export& job, const OutputValidation& validation, const Problem& shown)
      : job_(job),
        shown_(shown),
        groups_(job.problem.groups),
        validation_(validation),
        tests_by_group_(groups_.size()) {
    for (const TestCase& test : job.prepared.tests) {
      // In a package without points, a test that counts for several groups is written only once.
      for (const size_t group : job.is_scoring ? test.plan->groups() : std::vector{test.group})
        tests_by_group_[group].push_back(&test);
    }
    for (size_t group = 0; group < groups_.size(); ++group) {
      if (!tests_by_group_[group].empty()) secret_groups_.push_back(group);
    }
    // The examples become the samples, if they can.
    if (groups_[secret_groups_.front()].name != kExampleGroup) return;
    // For a sample without a conversation, other judges would show the interactor's input files.
    const auto lacks_conversation = [&](const TestCase* test) { return !conversation_of(*test); };
    if (job.problem.is_conversation() &&
        std::ranges::any_of(tests_by_group_[secret_groups_.front()], lacks_conversation)) {
      job.warn("the examples become secret tests: each needs an 'interaction' to be a sample");
      return;
    }
    sample_group_ = secret_groups_.front();
    // The examples also stay secret tests if they have points, which samples cannot earn, or if the package
    // would otherwise have no secret tests, which it must have.
    if (groups_[*sample_group_].points == 0 && secret_groups_.size() > 1)
      secret_groups_.erase(secret_groups_.begin());
  }

  void write() {
    if (sample_group_) add_tests("data/sample", *sample_group_);
    if (sample_group_ && job_.problem.is_conversation()) add_conversations();
    if (job_.is_legacy) {
      write_legacy();
    } else {
      write_modern();
    }
  }

 private:
  static std::string test_stem(size_t index, size_t count) {
    return fmt::format("{:0{}}", index + 1, std::max<size_t>(3, std::to_string(count).size()));
  }

  void add_tests(const fs::path& folder, size_t group) {
    const std::vector<const TestCase*>& tests = tests_by_group_[group];
    for (size_t i = 0; i < tests.size(); ++i, ++job_.result.tests) {
      job_.package.add(folder / (test_stem(i, tests.size()) + ".in"), tests[i]->input.text());
      job_.package.add(folder / (test_stem(i, tests.size()) + ".ans"), tests[i]->answer.text());
    }
  }

  // Returns the example that this test is, if the statement shows that example as a conversation.
  [[nodiscard]] std::optional<Example> conversation_of(const TestCase& test) const {
    const std::optional<Example> example =
        example_of(shown_, *std::ranges::find(shown_.tests, test.name, &PlannedTest::name));
    return example && example->interaction ? example : std::nullopt;
  }

  // Writes the .interaction file of each sample.
  void add_conversations() {
    const std::vector<const TestCase*>& tests = tests_by_group_[*sample_group_];
    for (size_t i = 0; i < tests.size(); ++i) {
      const Example example = conversation_of(*tests[i]).value();
      const std::string stem = "data/sample/" + test_stem(i, tests.size());
      // The ICPC format allows no blank lines in an .interaction file.
      std::string lines;
      for (const std::string_view line : split_lines(*example.interaction)) {
        if (!trim(line).empty()) lines.append(trim(line) == "---" ? "---" : line).push_back('\n');
      }
      job_.package.add(stem + ".interaction", lines);
      if (job_.is_legacy) continue;
      // Without these files, 2025-09 would offer the interactor's .in and .ans files for download.
      job_.package.add(stem + ".in.download", one_side_of(example.conversation, /*of_solution=*/false));
      job_.package.add(stem + ".ans.download", one_side_of(example.conversation, /*of_solution=*/true));
    }
  }

  // Returns the line of YAML that tells the input validators which group they are checking, or an empty
  // string if they do not need to know.
  [[nodiscard]] std::string validator_flags(size_t group) const {
    const bool has_validator = std::ranges::any_of(job_.problem.validators, &ProgramFile::is_for_some_tests);
    if (!has_validator && job_.problem.ranges_of(group).empty()) return "";
    return fmt::format(fmt::runtime(job_.is_legacy ? "input_validator_flags: group={}\n"
                                                   : "input_validator_args: [group={}]\n"),
                       group);
  }

  // Writes data/secret in the legacy format.
  void write_legacy() {
    double total = 0;
    for (size_t position = 0; const size_t index : secret_groups_) {
      total += groups_[index].points;
      const fs::path folder =
          "data/secret/" + folder_name(++position, secret_groups_.size(), groups_[index].name);
      if (job_.is_scoring) {
        add_scored_group(folder, index);
        continue;
      }
      add_tests(folder, index);
      if (const std::string flags = validator_flags(index); !flags.empty())
        job_.package.add(folder / "testdata.yaml", flags);
    }
    if (!job_.is_scoring) return;
    const std::string range = fmt::format("range: 0 {}\n", total);
    job_.package.add("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n" + range);
    job_.package.add("data/secret/testdata.yaml",
                     "on_reject: continue\ngrader_flags: first_error accept_if_any_accepted\n" + range);
    if (sample_group_) add_settings("data/sample", {.group = sample_group_, .grader_flags = "first_error"});
  }

  // Writes a group's testdata.yaml.
  void add_settings(const fs::path& folder, const LegacyGroupSettings& settings) const {
    std::string text = fmt::format("on_reject: {}\ngrader_flags: {}\naccept_score: {}\nrange: 0 {}\n",
                                   settings.stops_at_failure ? "break" : "continue", settings.grader_flags,
                                   settings.test_score, settings.max_score);
    if (validation_.adapted) {
      // Without `worth=`, adapter.py rejects partial credit. That is right for a dependency, which requires
      // full credit.
      const std::string flag =
          settings.is_dependency ? "needed" : fmt::format("worth={}", settings.test_score);
      text += "output_validator_flags: " + flag + "\n";
    }
    if (settings.group) text += validator_flags(*settings.group);
    job_.package.add(folder / "testdata.yaml", text);
  }

  // Writes one group of a legacy package with points. That format has no dependencies, so the group's folder
  // first repeats the tests of the groups that it needs, for no points, and stops if one of those tests
  // fails.
  void add_scored_group(fs::path folder, size_t index) {
    const Group& group = groups_[index];
    if (!group.needs.empty() && group.points > 0) {
      add_settings(folder, {.stops_at_failure = true, .grader_flags = "sum", .max_score = group.points});
      size_t position = 0;
      for (const size_t needed : group.needs) {
        if (tests_by_group_[needed].empty()) continue;
        const fs::path repeated =
            folder / folder_name(++position, group.needs.size() + 1, groups_[needed].name);
        add_settings(
            repeated,
            {.group = needed, .stops_at_failure = true, .grader_flags = "min", .is_dependency = true});
        add_tests(repeated, needed);
      }
      folder /= folder_name(++position, group.needs.size() + 1, group.name);
    }
    // To score each test, the group takes the average of full scores. A sum of shares could be rounded to
    // more than the group's range allows.
    add_settings(folder,
                 {.group = index,
                  .stops_at_failure = !group.scores_each_test,
                  .grader_flags = group.scores_each_test ? "avg first_error accept_if_any_accepted" : "min",
                  .test_score = group.points,
                  .max_score = group.points});
    add_tests(folder, index);
  }

  // Writes a folder's test_group.yaml for 2025-09, with the output validator's arguments added to `settings`.
  // If `gives_partial_credit` is set, adapter.py is told to report credit as a score multiplier.
  void add_group_file(const fs::path& folder, std::string settings, bool gives_partial_credit = false) const {
    Strings flags = validation_.flags;
    if (gives_partial_credit && validation_.adapted) flags.emplace_back("multiplier");
    if (!flags.empty()) settings += fmt::format("output_validator_args: [\"{}\"]\n", join(flags, "\", \""));
    job_.package.add(folder / "test_group.yaml", settings.empty() ? "{}\n" : settings);
  }

  // Returns the group's `score_aggregation` for 2025-09. An all-or-nothing group takes the minimum if the
  // problem's checker could give partial credit.
  [[nodiscard]] std::string_view aggregation(const Group& group) const {
    if (group.points == 0) return "pass-fail";
    if (group.scores_each_test) return "sum";
    return validation_.adapted ? "min" : "pass-fail";
  }

  // Returns the name by which `require_pass` can refer to a group. In 2025-09, a group can require only an
  // earlier pass-fail group. If the needed group was not written as one, a pass-fail copy of it is written
  // first, for no points.
  std::string required_name(size_t needed) {
    if (needed == sample_group_) return "sample";
    if (!pass_fail_folders_.contains(needed))
      add_group(needed, groups_[needed].name + "-in-full", 0, "pass-fail", {});
    return pass_fail_folders_.at(needed);
  }

  // Writes the tests of the group at `index` as the next folder in data/secret, for 2025-09.
  void add_group(size_t index, const std::string& name, double points, std::string_view rule,
                 const Strings& required) {
    // The number has room for twice as many folders as groups, because required_name() may copy each group.
    const std::string folder = "secret/" + folder_name(++written_groups_, 2 * secret_groups_.size(), name);
    if (rule == "pass-fail" && required.empty()) pass_fail_folders_.try_emplace(index, folder);
    std::string settings =
        job_.is_scoring ? fmt::format("max_score: {:.0f}\nscore_aggregation: {}\n", points, rule) : "";
    if (!required.empty()) settings += fmt::format("require_pass: [{}]\n", join(required, ", "));
    add_group_file("data/" + folder, settings + validator_flags(index), rule != "pass-fail");
    add_tests("data/" + folder, index);
  }

  // Writes data/secret in the format 2025-09.
  void write_modern() {
    double total = 0;
    for (const size_t index : secret_groups_) {
      const Group& group = groups_[index];
      Strings required;
      for (const size_t needed : group.points > 0 ? group.needs : std::vector<size_t>()) {
        if (!tests_by_group_[needed].empty()) required.push_back(required_name(needed));
      }
      const double points = std::round(group.points);
      if (points != group.points) {
        job_.warn(fmt::format("the {:g} points of {} become {:g}: this format allows only whole points",
                              group.points, group.name, points));
        job_.has_rounded_points = true;
      }
      total += points;
      add_group(index, group.name, points, aggregation(group), required);
    }
    add_group_file("data/secret", job_.is_scoring ? fmt::format("max_score: {:.0f}\n", total) : "");
    if (sample_group_) add_group_file("data/sample", validator_flags(*sample_group_));
  }

  Export& job_;
  const Problem& shown_;
  const std::vector<Group>& groups_;
  const OutputValidation& validation_;
  // The tests to write for each group.
  std::vector<std::vector<const TestCase*>> tests_by_group_;
  // The index of the group that becomes data/sample, if there is one.
  std::optional<size_t> sample_group_;
  // The indices of the groups that go into data/secret.
  std::vector<size_t> secret_groups_;
  // For each group that has been written as a pass-fail folder without dependencies, the name of that folder.
  std::map<size_t, std::string> pass_fail_folders_;
  size_t written_groups_ = 0;
};

}  // namespace

void export_tests(Export& job, const OutputValidation& validation, const Problem& shown) {
  TestWriter(job, validation, shown).write();
}

}  // namespace judge
