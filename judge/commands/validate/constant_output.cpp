// The check `constant`, which makes sure that a solution cannot earn anything without reading its input.

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/validate/checks.h"
#include "judge/core/prepare/answer_spreader.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

using Tests = std::vector<const TestCase*>;

// Returns the tests of each group that has to withstand a constant output, smallest first, by the group's
// title. A package without points is passed only as a whole, and its groups are often sorted by their
// answers.
std::map<std::string, Tests> groups_to_check(const Validation& validation) {
  const Problem& problem = validation.problem;
  const bool is_one_group = problem.format != Format::judge && !has_points(problem.groups);
  std::map<std::string, Tests> groups;
  for (const size_t index : by_size(validation.tests)) {
    const TestCase& test = validation.tests[index];
    if (is_one_group) groups["the problem"].push_back(&test);
    for (const size_t number : is_one_group ? std::vector<size_t>() : test.plan->groups()) {
      const Group& group = problem.groups[number];
      const bool is_unscored = group.points == 0 && has_points(problem.groups);
      if (!is_unscored && group.name != kExampleGroup && group.name != kSavedGroup)
        groups["the group " + group.name].push_back(&test);
    }
  }
  // A single input always has a constant answer.
  std::erase_if(groups, [](const auto& entry) {
    return std::ranges::all_of(entry.second, [&](const TestCase* test) {
      return test->input.digest().hash == entry.second.front()->input.digest().hash;
    });
  });
  return groups;
}

bool passes(const Validation& validation, const TestCase& test, const Blob& output) try {
  bool is_accepted = false;
  validation.evaluator.cores.run_once(
      [&] { is_accepted = validation.prepared.check(test.load(), test.answer.blob(), output).credit == 1; });
  return is_accepted;
} catch (const JudgeError&) {
  // The check `checker` reports a checker that fails on wrong outputs.
  return false;
}

// Returns an output that passes all the tests. With a checker, that may be the answer of any of them, so
// those of the smallest few are tried.
std::optional<Blob> output_that_passes(const Validation& validation, const Tests& tests) {
  constexpr size_t kMaxTried = 3;
  for (const TestCase* source : std::span(tests).first(std::min(kMaxTried, tests.size()))) {
    Blob output = source->answer.blob();
    if (std::ranges::all_of(tests, [&](const TestCase* test) { return passes(validation, *test, output); }))
      return output;
  }
  return std::nullopt;
}

// Returns the line that the most answers consist of, and their number.
std::pair<std::string, size_t> commonest_line(const Tests& tests) {
  std::map<std::string, size_t> counts;
  for (const TestCase* test : tests) {
    if (const std::optional<std::string> line = constant_line(test->answer.blob())) ++counts[*line];
  }
  if (counts.empty()) return {};
  return *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
}

std::string advice_on_answer(const Problem& problem, std::string_view line) {
  if (problem.format != Format::judge || !problem.input || !problem.reference || line.empty())
    return "Add tests with other answers.";
  return fmt::format(
      "Add tests with other answers: an entry of 'tests' can ask for them with {{answer: not {}}}.",
      printable_line(line));
}

}  // namespace

void check_constant_output(Validation& validation, Check& check) {
  constexpr size_t kMinTestsForAShare = 8;
  const Problem& problem = validation.problem;
  if (problem.is_conversation() || problem.is_game() || problem.is_output_only())
    return check.skip("a solution's output is not compared with one answer");
  const std::map<std::string, Tests> groups = groups_to_check(validation);
  if (groups.empty()) return check.skip("no group has two different inputs");
  size_t passed = 0;
  for (const auto& [title, tests] : groups) {
    const auto [line, count] = commonest_line(tests);
    const std::optional<Blob> output = output_that_passes(validation, tests);
    if (output || count == tests.size()) {
      ++passed;
      const std::string printed =
          output ? quote(trim(*output)) + " whatever the input is" : quote(line) + " for every case";
      check.error(fmt::format("printing {} passes {}", printed, title), advice_on_answer(problem, line));
    } else if (tests.size() >= kMinTestsForAShare && 5 * count > 4 * tests.size()) {
      check.warn(
          fmt::format("printing {} passes {} of the {} tests of {}", quote(line), count, tests.size(), title),
          advice_on_answer(problem, line));
    }
  }
  check.summary = passed == 0
                      ? "no group is passed by an output that ignores the input"
                      : pluralize(passed, "group") + " can be passed by an output that ignores the input";
}

}  // namespace judge
