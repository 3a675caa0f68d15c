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

std::string render_example(const Example& example) {
  std::string text = fmt::format("\n## Example {}\n", example.number);
  for (const ConversationPart& part : example.conversation) {
    text += fmt::format("\n{}:\n\n", part.heading.empty() ? "Conversation" : part.heading);
    for (const Turn& turn : part.turns) {
      for (const std::string_view line : split_lines(turn.text))
        text += fmt::format("    {:11} {}\n", turn.is_from_solution ? "solution:" : "interactor:", line);
    }
  }
  if (example.input) text += "\nInput:\n\n" + indented(*example.input, 4);
  if (example.output) text += "\nOutput:\n\n" + indented(*example.output, 4);
  if (!example.note.empty()) text += "\n" + with_final_newline(example.note);
  return text;
}

}  // namespace

std::string render_limits(const ProblemLimits& limits) {
  return fmt::format("time limit {}, memory limit {}", to_text(limits.time), to_text(limits.memory));
}

std::string render_statement(const Problem& problem) {
  const Statement statement = statement_of(problem);
  std::string text = fmt::format("# {}\n\n{}\n", problem.title, statement.limits);
  for (const auto& part : statement.body) {
    const auto* example = std::get_if<Example>(&part);
    text += example != nullptr ? render_example(*example) : std::get<std::string>(part);
  }
  return printable(text);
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
