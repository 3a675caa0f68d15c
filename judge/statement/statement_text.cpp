#include "judge/statement/statement_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/terminal.h"

namespace judge {
namespace {

std::string render_example(const Example& example) {
  std::string text = fmt::format("\n## Example {}\n", example.number);
  for (const ConversationPart& part : example.conversation) {
    text += fmt::format("\n{}:\n\n", part.heading.empty() ? "Conversation" : part.heading);
    for (const ConversationTurn& turn : part.turns) {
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

std::string render_statement(const Problem& problem) {
  const Statement statement = statement_of(problem);
  std::string text = fmt::format("# {}\n\n{}\n", problem.title, statement.limits);
  for (const auto& part : statement.body) {
    const auto* example = std::get_if<Example>(&part);
    text += example != nullptr ? render_example(*example) : std::get<std::string>(part);
  }
  return printable(text);
}

}  // namespace judge
