#include "judge/report/statement.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "judge/input/describe.h"
#include "judge/report/terminal.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

using Words = std::vector<std::string>;

std::string render_function(const Signature& function, bool described) {
  Words cpp;
  Words java;
  Words python{"self"};
  for (const Parameter& parameter : function.parameters) {
    cpp.push_back(parameter.type.in_cpp() + " " + parameter.name);
    java.push_back(parameter.type.in_java() + " " + parameter.name);
    python.push_back(parameter.name);
  }
  return fmt::format(
      "\n## Solution\n\nWrite {}a class `{}` with "
      "this public method:\n\n"
      "    C++     {} {}({})\n    Java    {} {}({})\n    Python  def {}({})\n{}",
      described ? "a program that reads the input and prints the answer, or " : "", function.class_name,
      function.changes ? "void" : function.returns.in_cpp(), function.method, join(cpp, ", "),
      function.changes ? "void" : function.returns.in_java(), function.method, join(java, ", "),
      function.method, join(python, ", "),
      function.changes
          ? "\nIt leaves its result in `" + function.parameters.at(*function.changes).name + "`.\n"
          : "");
}

std::string render_examples(const Problem& problem) {
  std::string text;
  size_t number = 0;
  for (const WrittenTest& example : examples_of(problem)) {
    text += fmt::format("\n## Example {}\n\nInput:\n\n{}", ++number, indented(example.input, 4));
    if (example.output) text += "\nOutput:\n\n" + indented(*example.output, 4);
    if (!example.note.empty()) text += "\n" + with_final_newline(example.note);
  }
  return text;
}

// The ranges that all of a group's tests keep to, if they are generated alike.
std::string ranges_of(const Problem& problem, size_t group) {
  std::optional<std::set<std::string>> common;
  for (const PlannedTest& test : problem.tests) {
    if (test.group != group) continue;
    std::set<std::string> ranges;
    if (const auto* generated = std::get_if<GeneratedTest>(&test.source)) {
      for (const auto& entry : *generated->narrowing) {
        if (!common || common->contains(entry.second.source)) ranges.insert(entry.second.source);
      }
    }
    common = std::move(ranges);
  }
  return common ? join({common->begin(), common->end()}, ", ") : "";
}

std::string render_scoring(const Problem& problem) {
  std::string text;
  for (size_t index = 0; index < problem.groups.size(); ++index) {
    const Group& group = problem.groups[index];
    if (group.points == 0) continue;
    const std::string ranges = ranges_of(problem, index);
    text += fmt::format("- {}{}: {:g} points, {}", group.name, ranges.empty() ? "" : " (`" + ranges + "`)",
                        group.points, group.each ? "shared among its tests" : "if all its tests pass");
    Words needs;
    for (const size_t needed : group.needs) needs.push_back(problem.groups[needed].name);
    text += needs.empty() ? ".\n" : fmt::format("; needs {}.\n", join(needs, ", "));
  }
  return text.empty() ? "" : "\n## Scoring\n\n" + text;
}

}  // namespace

std::vector<WrittenTest> examples_of(const Problem& problem) {
  constexpr Size kLargestShown = kib(64);
  const auto is_short = [&](const fs::path& file) {
    std::error_code error;
    return fs::file_size(file, error) <= kLargestShown.bytes;
  };
  std::vector<WrittenTest> examples;
  for (const PlannedTest& test : problem.tests) {
    // In a package's dialogue, the files are the interactor's secrets.
    if (!test.is_example || (problem.is_dialogue() && problem.conventions.tests_are_final)) continue;
    if (const auto* written = std::get_if<WrittenTest>(&test.source)) examples.push_back(*written);
    const auto* stored = std::get_if<StoredTest>(&test.source);
    if (stored == nullptr || !is_short(stored->input)) continue;
    WrittenTest& example =
        examples.emplace_back(WrittenTest{decode_text(read_file(stored->input, kLargestShown))});
    if (stored->answer && is_short(*stored->answer))
      example.output = decode_text(read_file(*stored->answer, kLargestShown));
  }
  return examples;
}

std::string render_limits(const ProblemLimits& limits) {
  return fmt::format("time limit {}, memory limit {}", to_text(limits.time), to_text(limits.memory));
}

std::string render_statement(const Problem& problem) {
  std::string text =
      fmt::format("# {}\n\nTime limit: {}. Memory limit: {}.\n", problem.title,
                  problem.time_rule ? "derived from the accepted solutions" : to_text(problem.limits.time),
                  to_text(problem.limits.memory));
  text += problem.statement.text;
  if (problem.comparison.tolerance) {
    text += fmt::format("\nA number is right if its absolute or relative error is at most {}.\n",
                        *problem.comparison.tolerance);
  }
  if (problem.interactor() != nullptr)
    text += "\nThis problem is interactive: flush your output after each line.\n";
  if (problem.settings && !problem.settings->input_file.empty())
    text += "\nRead the file `" + problem.settings->input_file + "`.\n";
  if (problem.settings && !problem.settings->output_file.empty())
    text += "\nWrite the file `" + problem.settings->output_file + "`.\n";
  if (problem.input)
    text += (problem.interactor() != nullptr ? "\n## The interactor's input\n\n" : "\n## Input\n\n") +
            describe(*problem.input);
  if (problem.function() != nullptr) text += render_function(*problem.function(), problem.input != nullptr);
  return printable(text + render_examples(problem) + render_scoring(problem));
}

std::string render_problem_list(const std::vector<Problem>& problems) {
  size_t name_width = 0;
  size_t title_width = 0;
  for (const Problem& problem : problems) {
    name_width = std::max(name_width, problem.name.size());
    title_width = std::max(title_width, problem.title.size());
  }
  std::string text;
  for (const Problem& problem : problems) {
    text += fmt::format(
        "{:{}}  {:{}}  {}, {}, {}{}{}\n", problem.name, name_width, problem.title, title_width,
        counted(problem.tests.size(), "test"), to_text(problem.limits.time), to_text(problem.limits.memory),
        problem.interactor() != nullptr ? ", interactive" : "", problem.match ? ", match" : "");
  }
  return printable(text);
}

}  // namespace judge
