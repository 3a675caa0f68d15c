#include "judge/exchange/exported_parts.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/support/text.h"

namespace judge {
namespace {

// A name that the format allows, and that sorts in its place.
std::string folder_name(size_t position, size_t count, const std::string& group) {
  std::string name = fmt::format("{:0{}}-", position, std::to_string(count).size());
  for (const char c : group) name += is_word_character(c) || c == '-' || c == '.' ? c : '_';
  return name;
}

class TestWriter {
 public:
  TestWriter(const Problem& problem, const std::vector<TestCase>& tests, bool adapted, PackageWriter& package)
      : problem_(problem), adapted_(adapted), package_(package), by_group_(problem.groups.size()) {
    for (const TestCase& test : tests) {
      if (by_group_[test.group].empty()) order_.push_back(test.group);
      by_group_[test.group].push_back(&test);
    }
  }

  size_t write() {
    const bool scoring = has_points(problem_.groups);
    double total = 0;
    size_t position = 0;
    for (const size_t index : order_) {
      const Group& group = problem_.groups[index];
      total += group.points;
      if (group.name == kExampleGroup) add_tests("data/sample", index);
      // Samples cannot score, and a package has to have secret tests.
      if (group.name == kExampleGroup && group.points == 0 && order_.size() > 1) continue;
      const fs::path folder = "data/secret/" + folder_name(++position, order_.size(), group.name);
      scoring ? add_scored(folder, index) : add_tests(folder, index);
    }
    if (scoring) {
      const std::string range = fmt::format("range: 0 {}\n", total);
      package_.add("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n" + range);
      package_.add("data/secret/testdata.yaml",
                   "on_reject: continue\ngrader_flags: first_error accept_if_any_accepted\n" + range);
      if (problem_.tests.front().is_example) add_settings("data/sample", false, "first_error", 0, 0);
    }
    return written_;
  }

 private:
  void add_tests(const fs::path& folder, size_t group) {
    const std::vector<const TestCase*>& tests = by_group_[group];
    const size_t width = std::max<size_t>(3, std::to_string(tests.size()).size());
    for (size_t i = 0; i < tests.size(); ++i, ++written_) {
      package_.add(folder / fmt::format("{:0{}}.in", i + 1, width), tests[i]->input.text());
      package_.add(folder / fmt::format("{:0{}}.ans", i + 1, width), tests[i]->answer.text());
    }
  }

  // Without a worth, the adapter rejects partial credit, which does not satisfy a dependency.
  void add_settings(const fs::path& folder, bool stops, std::string_view flags, double each, double most,
                    bool is_needed = false) {
    const std::string worth = is_needed ? "needed" : fmt::format("worth={}", each);
    package_.add(folder / "testdata.yaml",
                 fmt::format("on_reject: {}\ngrader_flags: {}\naccept_score: {}\nrange: 0 {}\n{}",
                             stops ? "break" : "continue", flags, each, most,
                             adapted_ ? "output_validator_flags: " + worth + "\n" : ""));
  }

  // The format has no dependencies, so a group first repeats the tests that it needs, for no points.
  void add_scored(fs::path folder, size_t index) {
    const Group& group = problem_.groups[index];
    if (!group.needs.empty() && group.points > 0) {
      add_settings(folder, true, "sum", 0, group.points);
      size_t position = 0;
      for (const size_t needed : group.needs) {
        if (by_group_[needed].empty()) continue;
        const fs::path repeated =
            folder / folder_name(++position, group.needs.size() + 1, problem_.groups[needed].name);
        add_settings(repeated, true, "min", 0, 0, true);
        add_tests(repeated, needed);
      }
      folder /= folder_name(++position, group.needs.size() + 1, group.name);
    }
    // An average, unlike a sum of shares, cannot be rounded past the group's range.
    add_settings(folder, !group.each, group.each ? "avg first_error accept_if_any_accepted" : "min",
                 group.points, group.points);
    add_tests(folder, index);
  }

  const Problem& problem_;
  bool adapted_;
  PackageWriter& package_;
  std::vector<std::vector<const TestCase*>> by_group_;
  std::vector<size_t> order_;
  size_t written_ = 0;
};

}  // namespace

size_t export_tests(const Problem& problem, const std::vector<TestCase>& tests, bool adapted,
                    PackageWriter& package) {
  return TestWriter(problem, tests, adapted, package).write();
}

}  // namespace judge
