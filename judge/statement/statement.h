#pragma once

#include "judge/statement/examples.h"

namespace judge {

// What is handed out for a problem, whatever it is then printed as. The texts are Markdown with TeX math.
struct Statement {
  std::string limits;
  std::vector<std::variant<std::string, Example>> body;  // texts and examples, in order
};

// The problem's own text, with what the judge knows about it in the right places. The examples stand where
// the text says {{nextsample}} or {{remainingsamples}}, and otherwise before its closing notes.
Statement statement_of(const Problem& problem);

}  // namespace judge
