#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "judge/core/support/text.h"
#include "judge/exchange/exported_parts.h"
#include "judge/statement/examples.h"

namespace judge {

namespace {

// A name that the format allows, and that sorts in its place.
std::string folder_name(size_t position, size_t count, const std::string& group) {
  std::string name = fmt::format("{:0{}}-", position, std::to_string(count).size());
  for (const char c : group) name += is_word_character(c) || c == '-' ? c : '_';
  return name;
}

class TestWriter {
 public:
  TestWriter(Export& job, const OutputValidation& validation, const Problem& shown)
      : job_(job),
        shown_(shown),
        groups_(job.problem.groups),
        validation_(validation),
        by_group_(groups_.size()) {
    for (const TestCase& test : job.prepared.tests) {
      // Where nothing is scored, once is enough.
      for (const size_t group : job.is_scoring ? test.plan->groups() : std::vector{test.group})
        by_group_[group].push_back(&test);
    }
    for (size_t group = 0; group < groups_.size(); ++group) {
      if (!by_group_[group].empty()) secret_.push_back(group);
    }
    // Samples cannot score, and a package has to have secret tests.
    if (groups_[secret_.front()].name != kExampleGroup) return;
    // Without a conversation to show, the other judge would show the interactor's files.
    const auto lacks_conversation = [&](const TestCase* test) { return !conversation_of(*test); };
    if (job.problem.is_conversation() &&
        std::ranges::any_of(by_group_[secret_.front()], lacks_conversation)) {
      job.warn("its examples become secret tests: each needs an 'interaction' to be a sample");
      return;
    }
    samples_ = secret_.front();
    if (groups_[*samples_].points == 0 && secret_.size() > 1) secret_.erase(secret_.begin());
  }

  void write() {
    if (samples_) add_tests("data/sample", *samples_);
    if (samples_ && job_.problem.is_conversation()) add_conversations();
    job_.is_legacy ? write_legacy() : write_modern();
  }

 private:
  static std::string test_stem(size_t index, size_t count) {
    return fmt::format("{:0{}}", index + 1, std::max<size_t>(3, std::to_string(count).size()));
  }

  void add_tests(const fs::path& folder, size_t group) {
    const std::vector<const TestCase*>& tests = by_group_[group];
    for (size_t i = 0; i < tests.size(); ++i, ++job_.result.tests) {
      job_.package.add(folder / (test_stem(i, tests.size()) + ".in"), tests[i]->input.text());
      job_.package.add(folder / (test_stem(i, tests.size()) + ".ans"), tests[i]->answer.text());
    }
  }

  // The example that the test is, if that is shown as a conversation.
  [[nodiscard]] std::optional<Example> conversation_of(const TestCase& test) const {
    const std::optional<Example> example =
        example_of(shown_, *std::ranges::find(shown_.tests, test.name, &PlannedTest::name));
    return example && example->interaction ? example : std::nullopt;
  }

  void add_conversations() {
    const std::vector<const TestCase*>& tests = by_group_[*samples_];
    for (size_t i = 0; i < tests.size(); ++i) {
      const Example example = conversation_of(*tests[i]).value();
      const std::string stem = "data/sample/" + test_stem(i, tests.size());
      // The format allows no blank lines there.
      std::string lines;
      for (const std::string_view line : split_lines(*example.interaction)) {
        if (!trim(line).empty()) lines.append(trim(line) == "---" ? "---" : line).push_back('\n');
      }
      job_.package.add(stem + ".interaction", lines);
      if (job_.is_legacy) continue;
      // The format asks for these, so that the interactor's own files are not offered.
      job_.package.add(stem + ".in.download", one_side_of(example.conversation, false));
      job_.package.add(stem + ".ans.download", one_side_of(example.conversation, true));
    }
  }

  // What tells the input validators whose constraints hold; empty if the group has none.
  [[nodiscard]] std::string validator_flags(size_t group) const {
    const bool has_validator = std::ranges::any_of(job_.problem.validators, &ProgramFile::is_for_some_tests);
    if (!has_validator && job_.problem.ranges_of(group).empty()) return "";
    return fmt::format(fmt::runtime(job_.is_legacy ? "input_validator_flags: group={}\n"
                                                   : "input_validator_args: [group={}]\n"),
                       group);
  }

  void write_legacy() {
    double total = 0;
    for (size_t position = 0; const size_t index : secret_) {
      total += groups_[index].points;
      const fs::path folder = "data/secret/" + folder_name(++position, secret_.size(), groups_[index].name);
      if (job_.is_scoring) {
        add_scored(folder, index);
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
    if (samples_) add_settings("data/sample", samples_, false, "first_error", 0, 0);
  }

  // Without a worth, the adapter rejects partial credit, which does not satisfy a dependency.
  void add_settings(const fs::path& folder, std::optional<size_t> group, bool stops, std::string_view flags,
                    double each, double most, bool is_needed = false) const {
    const std::string worth = is_needed ? "needed" : fmt::format("worth={}", each);
    job_.package.add(folder / "testdata.yaml",
                     fmt::format("on_reject: {}\ngrader_flags: {}\naccept_score: {}\nrange: 0 {}\n{}{}",
                                 stops ? "break" : "continue", flags, each, most,
                                 validation_.adapted ? "output_validator_flags: " + worth + "\n" : "",
                                 group ? validator_flags(*group) : ""));
  }

  // The format has no dependencies, so a group first repeats the tests that it needs, for no points.
  void add_scored(fs::path folder, size_t index) {
    const Group& group = groups_[index];
    if (!group.needs.empty() && group.points > 0) {
      add_settings(folder, std::nullopt, true, "sum", 0, group.points);
      size_t position = 0;
      for (const size_t needed : group.needs) {
        if (by_group_[needed].empty()) continue;
        const fs::path repeated =
            folder / folder_name(++position, group.needs.size() + 1, groups_[needed].name);
        add_settings(repeated, needed, true, "min", 0, 0, true);
        add_tests(repeated, needed);
      }
      folder /= folder_name(++position, group.needs.size() + 1, group.name);
    }
    // An average, unlike a sum of shares, cannot be rounded past the group's range.
    add_settings(folder, index, !group.scores_each_test,
                 group.scores_each_test ? "avg first_error accept_if_any_accepted" : "min", group.points,
                 group.points);
    add_tests(folder, index);
  }

  void add_group_file(const fs::path& folder, std::string settings, bool scores = false) const {
    Strings flags = validation_.flags;
    if (scores && validation_.adapted) flags.emplace_back("multiplier");
    if (!flags.empty()) settings += fmt::format("output_validator_args: [\"{}\"]\n", join(flags, "\", \""));
    job_.package.add(folder / "test_group.yaml", settings.empty() ? "{}\n" : settings);
  }

  [[nodiscard]] std::string_view aggregation(const Group& group) const {
    return group.points == 0        ? "pass-fail"
           : group.scores_each_test ? "sum"
           : validation_.adapted    ? "min"
                                    : "pass-fail";
  }

  // A group can require only an earlier one that is pass-fail, so any other is repeated as that, for no
  // points.
  std::string required_name(size_t needed) {
    if (needed == samples_) return "sample";
    if (!passed_.contains(needed)) add_group(needed, groups_[needed].name + "-in-full", 0, "pass-fail", {});
    return passed_.at(needed);
  }

  void add_group(size_t index, const std::string& name, double points, std::string_view rule,
                 const Strings& required) {
    const std::string folder = "secret/" + folder_name(++written_groups_, 2 * secret_.size(), name);
    if (rule == "pass-fail" && required.empty()) passed_.try_emplace(index, folder);
    std::string settings =
        job_.is_scoring ? fmt::format("max_score: {:.0f}\nscore_aggregation: {}\n", points, rule) : "";
    if (!required.empty()) settings += fmt::format("require_pass: [{}]\n", join(required, ", "));
    add_group_file("data/" + folder, settings + validator_flags(index), rule != "pass-fail");
    add_tests("data/" + folder, index);
  }

  void write_modern() {
    double total = 0;
    for (const size_t index : secret_) {
      const Group& group = groups_[index];
      Strings required;
      for (const size_t needed : group.points > 0 ? group.needs : std::vector<size_t>()) {
        if (!by_group_[needed].empty()) required.push_back(required_name(needed));
      }
      const double points = std::round(group.points);
      if (points != group.points)
        job_.warn(fmt::format("the {:g} points of {} become {:g}: this format has only whole ones",
                              group.points, group.name, points));
      job_.has_other_points |= points != group.points;
      total += points;
      add_group(index, group.name, points, aggregation(group), required);
    }
    add_group_file("data/secret", job_.is_scoring ? fmt::format("max_score: {:.0f}\n", total) : "");
    if (samples_) add_group_file("data/sample", validator_flags(*samples_));
  }

  Export& job_;
  const Problem& shown_;
  const std::vector<Group>& groups_;
  const OutputValidation& validation_;
  std::vector<std::vector<const TestCase*>> by_group_;
  std::optional<size_t> samples_;
  std::vector<size_t> secret_;
  std::map<size_t, std::string> passed_;  // the pass-fail folder that holds a group's tests
  size_t written_groups_ = 0;
};

}  // namespace

void export_tests(Export& job, const OutputValidation& validation, const Problem& shown) {
  TestWriter(job, validation, shown).write();
}

}  // namespace judge
