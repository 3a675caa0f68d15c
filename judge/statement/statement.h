#pragma once

#include "judge/statement/examples.h"

namespace judge {

// A problem's statement, independent of the format that it is printed in. Its texts are Markdown with TeX
// math.
struct Statement {
  // A line that states the time and memory limits.
  std::string limits;
  // The pieces of text and the examples, in the order in which they are shown.
  std::vector<std::variant<std::string, Example>> body;
};

// Combines the author's text with what the judge knows about the problem, such as the input's format and the
// subtasks. The examples go where the text says {{nextsample}} or {{remainingsamples}}, and otherwise before
// its closing notes.
Statement statement_of(const Problem& problem);

}  // namespace judge
