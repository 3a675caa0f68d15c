#include "judge/report/statement.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "judge/report/terminal.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

std::string render_examples(const std::vector<WrittenTest>& examples) {
  std::string text;
  size_t number = 0;
  for (const WrittenTest& example : examples) {
    text += fmt::format("\n## Example {}\n\nInput:\n\n{}", ++number, indented(example.input, 4));
    if (example.output) text += "\nOutput:\n\n" + indented(*example.output, 4);
    if (!example.note.empty()) text += "\n" + with_final_newline(example.note);
  }
  return text;
}

}  // namespace

std::string render_limits(const ProblemLimits& limits) {
  return fmt::format("time limit {}, memory limit {}", to_text(limits.time), to_text(limits.memory));
}

std::string render_statement(const Problem& problem) {
  const Statement statement = statement_of(problem);
  return printable(fmt::format("# {}\n\n{}\n{}{}{}", problem.title, statement.limits, statement.opening,
                               render_examples(statement.examples), statement.closing));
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
